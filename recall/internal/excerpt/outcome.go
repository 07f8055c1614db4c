package excerpt

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
)

// Outcome is what came of a turn.
type Outcome struct {
	// Findings are those of the answer that stood at the end.
	Findings []Finding
	// Answered says that the model replied, if only with "Done."
	Answered bool
	// Evaded says that all it said was that it could not answer.
	Evaded bool
	// Against is the last attempt that did not stand, if there was one.
	Against *Attempt

	answer int // the entry of Findings
}

// Attempt is an answer or a change that was rejected or undone.
type Attempt struct {
	Tried []Finding
	// Objection is what the person said, or "" if they were not the cause.
	Objection string
	// Reasoned says that the objection gives a reason.
	Reasoned bool
	Undone   bool
}

func (o Outcome) retracts() bool {
	return slices.ContainsFunc(o.Findings, Finding.Retracts)
}

// exchange is one prompt of a turn, and what was done and said before the next.
type exchange struct {
	Outcome
	edited  bool
	records bool // its only work was to commit or to push
}

// outcome goes through a turn's exchanges. Nothing that was done before the entry
// kept still stands.
func (t teller) outcome(from, to int, files []work.File) (o Outcome, kept int) {
	edited := false
	for i := from; i < to; {
		end := t.nextPrompt(i, to)
		x := t.exchange(i, end)
		var declined string
		objects := i > from && t.objects(i)
		if i > from && !edited && len(o.Findings) > 0 {
			declined = t.declined(i)
		}
		follows := noSequel
		if i > from && !objects && len(o.Findings) > 0 && (edited || !t.answers(i)) {
			follows = t.sequelAt(from, i)
		}
		switch {
		case i == from:
			o = x.Outcome
		case declined != "":
			o.Findings = append(slices.Clip(o.Findings), t.reply(`To "`+declined+`" the user replied`, i))
		case !x.edited && len(o.Findings) > 0 && Waives(t.Entries[i].Text) && !t.acted(i, end):
			o.Findings = append(slices.Clip(o.Findings), t.reply("The user replied", i))
		case objects && t.isAboutADetail(i, end, o, edited):
			if t.acted(i, end) {
				o.Findings = slices.Concat(o.Findings, []Finding{{t.reply("The user then said", i).Text, Plain}}, x.Findings)
			}
		case objects && (o.Answered || edited):
			undo := undoing().MatchString(meant(t.Entries[i].Text)) && t.acted(i, end) || t.undoesTheLast(i) || t.undoesByEditing(i) || t.putsAside(i)
			o, kept, edited = t.afterObjection(o, x, i, undo && edited), i, false
			if undo && !t.doesSomethingElse(i, end, from) {
				kept, x.edited = end, false
			}
		case follows != noSequel:
			o.Findings = slices.Concat(o.Findings, t.told(follows, i, x))
		case edited && x.edited && t.saysSomething(o.Findings) && len(x.Findings) > 0 && goesOn().MatchString(meant(t.Entries[i].Text)):
			makeDecisive(x.Findings)
			o.Findings = slices.Concat(o.Findings, x.Findings)
		case x.retracts(), t.settles(i, o, x, edited):
			x.Against, x.Findings = o.Against, t.withChoice(i, x.Findings, o.Findings)
			o = x.Outcome
		}
		o.Answered, edited, i = o.Answered || x.Answered, edited || x.edited, end
	}
	own := slices.DeleteFunc(slices.Clone(files), func(f work.File) bool { return f.Standing >= work.Elsewhere || f.Last < kept })
	if len(own) > 0 && !o.retracts() && !slices.ContainsFunc(own, func(f work.File) bool { return f.UndoneAt == 0 }) && slices.ContainsFunc(own, func(f work.File) bool { return f.UndoneAt > o.answer }) {
		o = Outcome{Answered: o.Answered, Against: t.undoneLater(o, own[0].UndoneAt)}
	}
	o.Evaded = o.Evaded && !edited
	return o, kept
}

// undoneLater tells an answer whose work was thrown away at some entry, with the prompt that asked for that.
func (t teller) undoneLater(o Outcome, at int) *Attempt {
	a := &Attempt{Tried: o.Findings, Undone: true}
	for i := at; i > o.answer; i-- {
		if e := t.Entries[i]; e.Kind == session.User {
			if line := prose.FirstLine(e.Text); undoing().MatchString(meant(line)) {
				a.Objection, a.Reasoned = prose.OneLine(line), t.Substantial(line)
			}
			break
		}
	}
	return a
}

// acted reports whether an exchange did more than talk and look.
func (t teller) acted(from, to int) bool {
	for i := from; i < to; i++ {
		if t.Entries[i].Kind == session.Tool || t.Changes(i) {
			return true
		}
	}
	return false
}

func (t teller) afterObjection(before Outcome, x exchange, prompt int, undone bool) Outcome {
	text := t.Entries[prompt].Text
	x.Against = &Attempt{Tried: before.Findings, Objection: prose.OneLine(prose.FirstLine(text)), Reasoned: t.Substantial(text), Undone: undone}
	if len(x.Against.Objection) < len(strings.TrimSpace(text)) {
		x.Against.Objection += prose.Ellipsis
	}
	if len(before.Findings) == 0 && before.Against != nil && !x.Against.Reasoned {
		x.Against = before.Against // "no." and then "undo it"
		x.Against.Undone = x.Against.Undone || undone
	}
	if !t.saysSomething(x.Findings) {
		x.Findings = nil // "Undone." adds nothing
	}
	return x.Outcome
}

// doesSomethingElse reports whether an exchange that undid some edits also made
// others, rather than undoing them by editing.
func (t teller) doesSomethingElse(from, to, turn int) bool {
	earlier, asked := t.Files(turn, from), lower(t.Entries[from].Text)
	if at := undoing().FindStringIndex(asked); at != nil { // what comes before is only the reason
		asked = asked[at[0]:]
	}
	for _, f := range t.Files(from, to) {
		if !f.IsAmong(earlier) || prose.ContainsAny(asked, "instead", " and ", " then ") || slices.ContainsFunc(earlier, func(old work.File) bool { return old.UndoneAt > 0 && old.UndoneAt < f.Last }) {
			return true
		}
	}
	return false
}

// settles reports whether an exchange, rather than the one before, is what came of
// the request: it carries out a proposal or a choice. An answer to "thanks" or
// "commit it" is not.
func (t teller) settles(prompt int, before Outcome, x exchange, editedBefore bool) bool {
	switch {
	case !t.saysSomething(before.Findings):
		return len(x.Findings) > 0 && (before.Against == nil || x.edited)
	case editedBefore || x.records || x.Evaded:
		return false
	case x.edited || len(x.Findings) > 0:
		return x.edited && len(x.Findings) > 0 || t.question(prompt) != ""
	}
	choice, _ := t.chosen(prompt)
	return x.Answered && choice != ""
}

func (t teller) exchange(from, to int) (x exchange) {
	others := false
	for i := from; i < to; i++ {
		x.edited = x.edited || len(t.Edits(i)) > 0
		if from > 0 && !x.edited && !others { // it matters only for a reply
			x.records = x.records || slices.ContainsFunc(t.Line(i), shell.Step.Records)
			others = slices.ContainsFunc(t.Line(i), func(s shell.Step) bool { return !s.Records() && !s.Looks() })
		}
	}
	x.records = x.records && !others && !x.edited
	// The last answer stands, unless it says next to nothing.
	const looked = 4
	for i, n := to-1, 0; i >= from && n < looked; i-- {
		if t.Entries[i].Kind != session.Assistant {
			continue
		}
		if n++; !x.Answered && evades(t.Entries[i].Text) {
			x.Answered, x.Evaded = true, true
			break
		}
		said := findings(t.Entries[i].Text)
		if x.Answered = true; len(x.Findings) == 0 {
			x.Findings, x.answer = said, i
		} else if x.retracts() || t.saysSomething(said) {
			x.Findings = slices.Concat(said, x.Findings)
		}
		if t.saysSomething(x.Findings) && (n > 1 || !x.retracts() || len(x.Findings) > 1) {
			if n == 1 && x.edited && !x.retracts() {
				x.Findings = slices.Concat(t.diagnosis(from, i), x.Findings)
			}
			break
		}
	}
	return x
}

// discovery opens what the assistant says on finding a cause.
var discovery = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`^(?:\w+[,.!] )?(?:(?:i(?:'ve| have)? )?found (?:it|the (?:\w+ )?(?:issue|problem|bug|cause))|(?:now )?i (?:can )?see (?:it|the (?:issue|problem|bug|cause))|there it is|the (?:root |real |actual )?(?:cause|problem|issue|bug|culprit)(?: is|:))`)
})

// diagnosis is what was said of the cause just before an edit, for an answer that is too short to say it again.
func (t teller) diagnosis(from, answer int) []Finding {
	const short = 160
	if len(t.Entries[answer].Text) > short || theCues().sentences[Cause].MatchString(lower(t.Entries[answer].Text)) {
		return nil
	}
	for i := answer - 2; i > from; i-- {
		if e := t.Entries[i]; e.Kind == session.Assistant && t.Entries[i+1].Kind == session.Edit && t.Standing(t.Resolve("", t.Entries[i+1].Text)) == work.Source {
			said := findings(e.Text)
			if discovery().MatchString(lower(e.Text)) || slices.ContainsFunc(said, func(f Finding) bool { return f.Kind == Cause }) {
				return slices.DeleteFunc(said, func(f Finding) bool { return !t.Substantial(f.Text) })
			}
		}
	}
	return nil
}
