package fixes

import (
	"slices"
	"strings"

	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/token"
)

// fixReach is how many entries may lie between a failure and its pass. Further
// apart, what was done in between is mostly other work.
const fixReach = 40

// pair is a command that failed, what was then done, and the same command
// passing. All are indexes of entries.
type pair struct {
	signature      string
	failed, passed int
	steps          []int
}

// fixedTerm marks, in the index, a failure that has a pair. Every such failure
// also has the term of the empty signature.
func fixedTerm(signature string) token.Term { return token.Exact("fixed", signature) }

// isFailure leaves out commands such as grep, for which failing is an answer.
func isFailure(e session.Entry) bool {
	return e.Kind == session.Command && e.Status == session.Failed && !shell.OnlyLooks(e.Text)
}

// changes reports whether an entry may have changed what a command will do.
func changes(e session.Entry) bool {
	return e.Status == session.Passed && (e.Kind == session.Edit || e.Kind == session.Command && !shell.IsBookkeeping(e.Text))
}

func signatureOf(e session.Entry) string {
	text, _ := signature(ErrorLine(e.Output))
	return text
}

// IndexTerms returns the terms by which a session's fixes are found, by the
// entry of the failure.
func IndexTerms(entries []session.Entry) map[int][]token.Token {
	terms := map[int][]token.Token{}
	for i := range entries {
		if !isFailure(entries[i]) {
			continue
		}
		if p, ok := pairFrom(entries, i); ok {
			terms[i] = []token.Token{{Term: fixedTerm(p.signature), Extra: true}, {Term: fixedTerm(""), Extra: true}}
		}
	}
	return terms
}

// pairFrom follows a failure to its pass. If the same error comes again, what
// was tried did not fix it, and the pair is that later failure's. A command
// that passes with nothing changed is flaky, not fixed.
func pairFrom(entries []session.Entry, failed int) (pair, bool) {
	failure := entries[failed]
	p, own := pair{failed: failed}, shell.MainStep(failure.Text)
	for i := failed + 1; i < min(len(entries), failed+fixReach); i++ {
		e := entries[i]
		if e.Kind != session.Command || e.Status == session.Refused || !shell.Reruns(own, e.Text) {
			p.steps = append(p.steps, i)
			continue
		}
		if p.signature == "" {
			p.signature = signatureOf(failure)
		}
		// A pipe can hide a failure's exit code.
		if p.signature == "" || signatureOf(e) == p.signature {
			break
		}
		if e.Status == session.Passed {
			p.passed, p.steps = i, slices.DeleteFunc(p.steps, func(i int) bool { return !changes(entries[i]) })
			return p, len(p.steps) > 0 || !sameLine(e.Text, failure.Text) && !strings.Contains(e.Text, "|")
		}
	}
	return p, false
}

func sameLine(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// Unresolved finds the last failure among entries, unless it has since passed.
func Unresolved(entries []session.Entry) (at int, ok bool) {
	for i, e := range slices.Backward(entries) {
		if !isFailure(e) || ErrorLine(e.Output) == "" {
			continue
		}
		own := shell.MainStep(e.Text)
		return i, !slices.ContainsFunc(entries[i+1:], func(later session.Entry) bool {
			return later.Kind == session.Command && later.Status == session.Passed && shell.Reruns(own, later.Text)
		})
	}
	return 0, false
}
