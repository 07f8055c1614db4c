package unfinished

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// Deed is what came of one prompt.
type Deed struct {
	// Entry is its last, and Time that entry's.
	Entry int
	Time  int64

	// terms are those of the request, of the answer but for what it calls open, and of the files.
	terms []token.Term
	// asked are the request's alone, and verbs those of what it recorded, such as git's push.
	asked, verbs []token.Term
	// told are the answer's alone, and pairs the request's words that stand side by side.
	told  []token.Term
	pairs []pair
	// purpose is what the request ordered, if it was an order, and changes are the kinds of change that it then names.
	purpose, changes []token.Term
	// start is its first entry.
	start int
	// vouches says that the person has seen the tests pass, and allDone that the answer leaves nothing.
	vouches, allDone bool
	// open are the terms of what it calls open.
	open []token.Term
	// terse says that it is only a line, in which a few words could meet an item's by chance.
	terse bool
	// edited says that it left a file changed, and ran that it changed something else.
	edited, ran bool
	// settles says that somebody called a matter closed, and resumes that they asked for what was left.
	settles, resumes bool
	// documents says that documents were all that it edited.
	documents bool
	// asks says that the request was a question.
	asks bool
	// defers says that the request was only to write something down for later, and plans that it was for a design.
	defers, plans bool
	// answered says that the request got its answer, and fellShort that this owns up to a failure.
	answered, fellShort bool
	passed              []shell.Step
}

// settling says that something needs no more work.
var settling = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\b(?:i|we)(?:'ve| have)? (?:already |just )?(?:fixed|did|done|finished|handled|sorted|implemented|added|created|configured|merged|took care|taken care|decided (?:not to|against))\b|\bmyself\b|(?:'s|\b(?:is|are|was|been)) (?:now |already )?(?:done|fixed|finished|handled|sorted|implemented)\b|` +
		`\bt(?:ook|aken) care of\b|^(?:fyi|btw|note)\W+\w+ (?:already |just |has )?(?:did|fixed|handled|finished|implemented|added)\b|\bno longer needed|\b(?:don't|do not|won't) (?:need|bother|be doing)|\b(?:forget|never ?mind|skip|drop) (?:about|the)\b`)
})

// isAboutGit tells "push the branch" from "push a notification".
var isAboutGit = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`^\w+(?: \S+){0,2}\W*$|^\w+ (?:and|it|them|this|these|to|when|once|everything)\b|` +
		`\b(?:branch|commits?|changes?|work|fix|files?|prs?|origin|remote|upstream|main|master|local|uncommitted|release|[0-9a-f]{7,})\b`)
})

// denying takes a settling back.
var denying = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`(?:n't|\bnot|\bnever) (?:yet |been |even )?(?:do|did|done|fix(?:ed)?|finish(?:ed)?|handled?|implement(?:ed)?|add(?:ed)?)\b`)
})

var vouching = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`(?:^|[,.!] )(?:ok |good |great )?(?:all )?(?:the )?(?:tests?|specs?|ci|build) (?:all )?(?:(?:is|are) (?:all |now )?(?:green|passing)|(?:now )?pass(?:es)?)(?: now| again)?(?:$|[,.!])`)
})

var resuming = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\bwhat(?:'s| is| was)? left\b|\bthe (?:rest|remaining|open item|to-?do|last bit)|\bfrom (?:last time|yesterday)`)
})

var deferring = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`^(?:\S+ ){0,3}?(?:add|leave|put|write|file|open|create) an? (?:github )?(?:todo|fixme|ticket|issue|reminder)(?: comment| note)? (?:about|for|on|that|saying|to)\b`)
})

var planning = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\b(?:design (?:note|doc)\w*|an? (?:\w+ )?(?:plan|proposal|adr|rfc))\b`)
})

var fallingShort = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\bi (?:couldn't|could not|was unable to|wasn't able to|can't|cannot) (?:\w+ )?(?:it|this|that)\b|\bi (?:gave up|(?:reverted|rolled back|undid) (?:it|that|my)\b)|\bmade no changes|\bfails again\b|\b(?:skipped|xfail|pending) tests? for`)
})

// leaving says of what it names that it was not done, or is not to be done now.
var leaving = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\bstill (?:not|\w+n't)\b|\b(?:i|we) (?:didn't|did not|haven't|have not) (?:touch|change|do|add|implement|look)|\b(?:leave|left|skip)\b.*\b(?:for (?:later|now)|alone|untouched|as (?:it )?is)\b|\b(?:don't|do not)\b.*\byet\b|\bcan wait\b`)
})

// withoutLeft takes out of a text the clauses that leave something undone.
func withoutLeft(text string) string {
	if !leaving().MatchString(lower(text)) {
		return text
	}
	var rest []string
	for _, sentence := range prose.Sentences(text) {
		rest = append(rest, slices.DeleteFunc(strings.SplitAfter(sentence, ","), func(clause string) bool { return leaving().MatchString(lower(clause)) })...)
	}
	return strings.Join(rest, " ")
}

func (r *reader) deed(from, to int, answer []point) Deed {
	const ofRequest, ofAnswer = 1 << 10, 2 << 10
	d := Deed{start: from, Entry: to - 1, Time: r.Entries[to-1].Time, answered: len(answer) > 0 && !cutShort.MatchString(answer[0].text)}
	var said strings.Builder
	var stillOpen []token.Term
	if request := r.Entries[from]; request.Kind == session.User {
		text := request.Text[:min(len(request.Text), ofRequest)]
		low := lower(text)
		d.asks = isQuestion(strings.TrimSpace(text))
		d.settles = !d.asks && settling().MatchString(low) && !denying().MatchString(low)
		d.vouches, d.pairs = !d.asks && vouching().MatchString(low), pairsOf(r.Analyzer, text)
		d.asked, d.resumes = subjectOf(r.Analyzer, text), resuming().MatchString(low)
		d.defers, d.plans, d.purpose = deferring().MatchString(low), planning().MatchString(low), slices.Clone(purposeOf(r.Analyzer, low))
		said.WriteString(withoutLeft(text) + "\n")
	}
	requested := said.Len()
	for _, p := range answer {
		d.fellShort = d.fellShort || fallingShort().MatchString(lower(p.text))
		if p.open {
			stillOpen = append(stillOpen, subjectOf(r.Analyzer, p.text)...)
		} else if said.Len() < ofRequest+ofAnswer {
			said.WriteString(withoutLeft(p.text) + "\n")
		}
	}
	if d.allDone = len(answer) > 0 && theCues().allDone.MatchString(lower(answer[0].text)); len(r.open) > 0 {
		d.told = r.Terms(said.String()[requested:])
	}
	files := r.Files(from, to)
	d.documents = len(files) > 0 && files[0].Standing == work.Document
	for _, f := range files {
		if f.UndoneAt == 0 && f.Standing != work.Scratch {
			d.edited = true
			said.WriteString(f.Name + "\n")
		}
	}
	for i := from; i < to; i++ {
		for _, s := range r.Line(i) {
			if s.Records() && s.Verb() != "add" && r.Passed(i, s) {
				d.verbs = append(d.verbs, r.Terms(s.Verb())...)
			}
			if s.Check() > shell.Runs && r.Passed(i, s) && !r.Stashed(i) && !slices.ContainsFunc(d.passed, func(old shell.Step) bool { return old.Text == s.Text }) {
				d.passed = append(d.passed, detached(s))
			}
		}
		if main, ok := r.Line(i).Main(); ok && len(files) == 0 && r.Entries[i].Status == session.Passed && !main.Looks() && main.Check() < shell.Builds {
			d.ran = true // as running a migration, or opening a pull request, does
		}
	}
	if len(d.purpose) > 0 {
		d.changes = changesIn(r.Analyzer, said.String())
	}
	d.terms, d.asked, d.open = slices.Clone(r.Terms(said.String())), slices.Clone(d.asked), stillOpen // which are kept, without their spare room
	return d
}

// Commit is the Deed of a commit's subject.
func Commit(a *query.Analyzer, time int64, subject string) Deed {
	return Deed{Time: time, terms: a.Terms(subject), edited: true, answered: true, terse: true}
}

// wording is how openness is put, which says nothing of what is open.
var wording = sync.OnceValue(func() []token.Term {
	return (*query.Analyzer)(nil).Terms(`still yet need needs needed remain remains remaining left next step haven't didn't isn't aren't hasn't doesn't done todo ran before leave let's tomorrow later time open missing pending got gotten thing one only also want like should would`)
})

func subjectOf(a *query.Analyzer, text string) []token.Term {
	const opening = 200 // what follows is explanation, which later work does not repeat
	return slices.DeleteFunc(a.Terms(text[:min(len(text), opening)]), func(t token.Term) bool { return slices.Contains(wording(), t) })
}

// notDone leads up to what has not been done to something.
var notDone = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`^(?:\w+ ){1,4}(?:is|are)(?:n't| not| still not) (?:yet )?`)
})

// verbOf is the word after "still" or "is not", or the first of what reads as an order. Later work seldom picks the same.
func verbOf(a *query.Analyzer, text string) (verb token.Term, order bool) {
	_, after, states := strings.Cut(text, " still ")
	if lead := notDone().FindString(text); lead != "" {
		after, states = text[len(lead):], true
	}
	word, rest, _ := strings.Cut(strings.TrimSuffix(cmp.Or(after, text), "."), " ")
	terms := a.Terms(word)
	if len(terms) != 1 || word == strings.ToUpper(word) && text != strings.ToUpper(text) || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) || !states && (rest == "" || strings.HasSuffix(word, "s")) {
		return verb, false
	}
	return terms[0], !states
}

// coverage is the share of an item's terms that some others have, and how many of those are telling.
func (i Item) coverage(terms []token.Term) (share float64, telling int) {
	var have, all float64
	for _, term := range i.terms {
		weight := 1.0
		if query.IsGeneric(term) || term == i.verb {
			weight = 0.5
		}
		if all += weight; slices.Contains(terms, term) {
			have, telling = have+weight, telling+int(weight)
		}
	}
	return have / max(all, 0.5), telling
}

// Closes reports whether a later deed leaves no reason to bring an item up.
func (d Deed) Closes(i Item) bool {
	const nearlyAll, most, much, several = 0.7, 0.6, 0.4, 4
	if i.Kind == Failing {
		return d.vouches || slices.ContainsFunc(d.passed, i.coveredBy)
	}
	if i.Kind == ToDo && i.order && slices.Contains(d.verbs, i.verb) && isAboutGit().MatchString(lower(i.Text)) {
		return true
	}
	if d.onlyMentions(i) || d.isAboutAnother(i) || d.doesSomethingElse(i) {
		return false
	}
	share, telling := i.coverage(d.terms)
	// A command can carry out an order, but it mends nothing.
	if again, _ := i.coverage(d.open); again >= most || !d.answered || i.Kind == ToDo && (d.fellShort || !d.edited && !d.settles && (!d.ran || !i.order && !prose.ContainsAny(i.Text, " be run", " be applied", " be deployed"))) {
		return false
	}
	switch {
	case d.terse:
		return share > most && telling > 1
	case i.Kind == Question:
		return share >= most || telling > 1 && share >= much || d.edited && strings.Contains(i.Text, " or ") && d.namesOnly(i)
	case d.resumes && (share >= much || d.edited && (telling > 0 || d.allDone) && len(d.open) == 0 && len(d.purpose) <= 1), d.edited && d.asksOnlyFor(i):
		return true
	case len(i.terms) <= several && i.Kind == ToDo && d.settles:
		return share >= much
	case len(i.terms) <= several && i.Kind == ToDo:
		return share >= nearlyAll
	}
	return share >= most || telling >= several && share >= much
}

// onlyMentions reports whether a deed puts an item off, asks about it or writes about it, rather than doing it.
func (d Deed) onlyMentions(i Item) bool {
	text := lower(i.Text)
	switch {
	case i.Kind == Interrupted:
		return i.order && d.asks && !d.edited && !d.ran && !isQuestion(text)
	case i.Kind != ToDo:
		return false
	case d.plans && d.documents:
		return !planning().MatchString(text)
	case d.defers:
		return !deferring().MatchString(text)
	}
	return i.order && d.documents && !d.settles && !slices.Contains(d.terms, i.verb) &&
		!prose.ContainsAny(text, "doc", "readme", "write", "changelog", "note", "guide", "section", ".md")
}

// namesOrder reports whether the reply to a list has an item's own verb, to take it up or to turn it down.
func (d Deed) namesOrder(i Item) bool {
	return i.order && !query.IsGeneric(i.verb) && slices.Contains(d.asked, i.verb)
}

// asksOnlyFor reports whether a request names an item's subject and nothing else, like "fix the export".
func (d Deed) asksOnlyFor(i Item) bool {
	return d.namesOnly(i) && slices.ContainsFunc(d.asked, func(t token.Term) bool { return slices.Contains(mending(), t) })
}

// namesOnly reports whether all of a request's telling words are an item's.
func (d Deed) namesOnly(i Item) bool {
	asked := tellingOf(d.asked)
	return len(asked) > 0 && !slices.ContainsFunc(asked, func(t token.Term) bool { return !slices.Contains(i.terms, t) })
}

var mending = sync.OnceValue(func() []token.Term { return (*query.Analyzer)(nil).Terms(`fix finish complete implement mend repair`) })

// Restates reports whether an item says what an earlier one did.
func (i Item) Restates(earlier Item) bool {
	const most = 0.7
	if i.Kind == Failing || earlier.Kind == Failing {
		return i.Kind == earlier.Kind && i.step.Reruns(earlier.step, earlier.complaint) >= shell.Same
	}
	share, _ := earlier.coverage(i.terms)
	return share >= most
}
