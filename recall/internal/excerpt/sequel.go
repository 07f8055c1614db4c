package excerpt

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// A sequel is a short follow-up after which an answer alone would mislead: "5 is too short, make it 30".
// Few say so in any set words, so it is known by what came of it. It is quoted, and not
// called a rejection, since it may only add to the answer.
type sequel int

const (
	noSequel sequel = iota
	revision        // the work was changed, or other advice was followed
	doubt           // it was found not to hold
)

const (
	// mostSequels are told after a turn.
	mostSequels = 3
	// longestSequel is in bytes, and longestRevision in entries.
	longestSequel, longestRevision = 200, 12
)

var (
	// additive asks for further work.
	additive = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+[,.!] )*(?:(?:can|could) (?:you|we) |please |let's |lets )?(?:now|next|then|and|also|add|write|create|implement|do|fix|commit|push|never ?mind|forget)\b|\b(?:also|as well|too\W*$)|` +
			`^(?:jetzt|und|ahora|maintenant|agora|теперь) |\b(?:auch|también|aussi|também)\b|^现在`)
	})
	// goesOn asks for what the answer before had left.
	goesOn = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:(?:yes|yeah|yep|ok|okay|sure|please|then|so)\W+)*(?:(?:add|do|implement|finish) (?:them|that|it|those|both|the rest)|continue|go on|carry on|keep going)(?: too| now| please| then)?\W*$`)
	})
	// redirection says that the work is to be done in another way.
	redirection = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:please )?(?:no|never|don't|dont|do not|stop|wrong|avoid)\b|\binstead\b|\brather than\b|, not \S|\b(?:the (?:old|wrong) way|not how we)\b|^we (?:use|always|never|don't) `)
	})
	// concession opens an answer that goes back on the one before.
	concession = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+[,.!] )?(?:you(?:'re| are) (?:absolutely |quite )?(?:right|correct)|good (?:catch|point)|fair (?:point|enough)|in that case|my (?:mistake|bad)|i (?:missed|overlooked|misread|stand corrected)|` +
			`that changes|du hast recht|stimmt[,.]|tienes razón|tu as raison|tem razão|ты прав|вы правы|你说得对)`)
	})
	// challenge opens a prompt that doubts an answer.
	challenge = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:wait|but|hm+|really|are you sure|what about|did (?:that|it) (?:help|work|fix)|aber|pero|mais|но)\b|\bthough\W*$`)
	})
	// setback says that work did not hold, or has been taken out.
	setback = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:i|we)(?:'ve| have)? (?:just )?(?:reverted|undid|undone|removed|dropped|rolled back) (?:it|that|this|your)\b|^(?:\S+ ){0,8}still (?:\w+ )?\w+[^?]*$`)
	})
)

// withSequels returns where a turn ends once its sequels are taken in.
func (t teller) withSequels(from, to int) int {
	for n := 0; n < mostSequels && to < len(t.Entries) && t.sequelAt(from, to) != noSequel; n++ {
		for to++; to < len(t.Entries) && !t.opens(to); {
			to++
		}
	}
	return to
}

// sequelAt judges a prompt against the turn that began at an entry.
func (t teller) sequelAt(turn, prompt int) sequel {
	text, end := strings.TrimSpace(t.Entries[prompt].Text), t.nextPrompt(prompt, len(t.Entries))
	if end-prompt > longestRevision {
		return noSequel
	} else if t.putsBackAny(turn, prompt, end) {
		return revision
	} else if len(text) > longestSequel || strings.Contains(text, "\n") {
		return noSequel
	}
	said, answer := lower(text), ""
	if last := t.Entries[end-1]; last.Kind == session.Assistant {
		answer = lower(prose.FirstLine(last.Text))
	}
	inProject := func(files []work.File) []work.File {
		return slices.DeleteFunc(files, func(f work.File) bool { return f.Standing >= work.Elsewhere })
	}
	before, after := inProject(t.Files(turn, prompt)), inProject(t.Files(prompt, end))
	isNew := func(f work.File) bool {
		return f.Standing == work.Source && !f.IsAmong(before)
	}
	linked := func() bool {
		return !t.Substantial(text) || backReference().MatchString(said) || t.share(text+" "+answer, t.Entries[turn].Text+" "+t.Entries[prompt-1].Text)
	}
	switch {
	case redirection().MatchString(meant(text)) && !content().MatchString(said) && t.question(prompt) == "" && t.worked(turn, prompt) && t.worked(prompt, end):
		return revision
	case len(after) > 0 && additive().MatchString(said):
	case len(after) > 0 && len(before) > 0:
		if t.editsAgain(prompt) && !slices.ContainsFunc(after, isNew) && linked() {
			return revision
		}
	case len(after) > 0:
		if request := t.Entries[turn].Text; prose.Asks(request) && strings.Contains(request, " or ") && t.share(text, request) {
			return revision
		}
	case concession().MatchString(answer), theCues().retraction.MatchString(answer), challenge().MatchString(said) && denies(answer), len(before) > 0 && setback().MatchString(meant(text)):
		if linked() || challenge().MatchString(said) && concession().MatchString(answer) {
			return doubt
		}
	}
	return noSequel
}

// putsBackAny reports whether the answer to a prompt threw away the turn's edits to some file of code.
func (t teller) putsBackAny(turn, prompt, end int) bool {
	for i := prompt; i < end; i++ {
		if len(t.Git(i)) > 0 {
			return slices.ContainsFunc(t.Files(turn, prompt), func(f work.File) bool { return f.Standing == work.Source && f.UndoneBetween(prompt, end) })
		}
	}
	return false
}

// worked reports whether some entries edited anything, or ran more than a look or a commit.
func (t teller) worked(from, to int) bool {
	for i := from; i < to; i++ {
		if t.Entries[i].Kind == session.Edit || slices.ContainsFunc(t.Line(i), func(s shell.Step) bool { return !s.Looks() && !s.Records() }) {
			return true
		}
	}
	return false
}

func denies(answer string) bool {
	return strings.HasPrefix(answer, "no.") || strings.HasPrefix(answer, "no,") || prose.ContainsAny(answer, "is not ", "isn't ", "are not ", "aren't ", " instead")
}

// share reports whether the openings of two texts have a telling word in common.
func (t teller) share(a, b string) bool {
	const opening = 1 << 10
	others := t.Terms(b[:min(len(b), opening)])
	return slices.ContainsFunc(t.Terms(a), func(term token.Term) bool { return !query.IsGeneric(term) && slices.Contains(others, term) })
}

// told is what a sequel adds to an outcome: the person's words, and the start of their answer.
func (t teller) told(s sequel, prompt int, x exchange) []Finding {
	const most = 2
	answer := slices.DeleteFunc(slices.Clone(x.Findings), func(f Finding) bool { return f.Kind == Aside })
	answer = answer[:min(len(answer), most)]
	makeDecisive(answer)
	quote := t.reply("The user then said", prompt)
	if s == doubt {
		quote.Kind = Retraction
	} else if t.saysSomething(answer) {
		quote.Kind = Cause // which may go, where room is short
	}
	return append([]Finding{quote}, answer...)
}
