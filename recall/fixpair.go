package recall

import (
	"path"
	"slices"
	"strings"

	"gander/recall/history"
	"gander/recall/token"
)

// fixReach is how many entries may lie between a failure and its pass. Further
// apart, what was done in between is mostly other work.
const fixReach = 40

// fixPair is a command that failed, what was then done, and the same command
// passing. All are indexes of entries.
type fixPair struct {
	signature      string
	failed, passed int
	steps          []int
}

// fixedTerm marks, in the index, a failure that has a pair. Every such failure
// also has the term of the empty signature.
func fixedTerm(signature string) token.Term { return token.Exact("fixed", signature) }

// isFailure leaves out commands such as grep, for which failing is an answer.
func isFailure(e history.Entry) bool {
	return e.Kind == history.Command && e.Status == history.Failed && !onlyLooks(e.Text)
}

// changes reports whether an entry may have changed what a command will do.
func changes(e history.Entry) bool {
	return e.Status == history.Passed && (e.Kind == history.Edit || e.Kind == history.Command && !isBookkeeping(e.Text))
}

func signatureOf(e history.Entry) string {
	text, _ := signature(errorLine(e.Output))
	return text
}

func fixPairs(entries []history.Entry) []fixPair {
	var pairs []fixPair
	for i := range entries {
		if !isFailure(entries[i]) {
			continue
		}
		if p, ok := pairFrom(entries, i); ok {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// pairFrom follows a failure to its pass. If the same error comes again, what
// was tried did not fix it, and the pair is that later failure's. A command
// that passes with nothing changed is flaky, not fixed.
func pairFrom(entries []history.Entry, failed int) (fixPair, bool) {
	failure := entries[failed]
	p, own := fixPair{failed: failed}, mainStep(failure.Text)
	for i := failed + 1; i < min(len(entries), failed+fixReach); i++ {
		e := entries[i]
		if e.Kind != history.Command || e.Status == history.Refused || !reruns(own, e.Text) {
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
		if e.Status == history.Passed {
			p.passed, p.steps = i, slices.DeleteFunc(p.steps, func(i int) bool { return !changes(entries[i]) })
			return p, len(p.steps) > 0 || !sameLine(e.Text, failure.Text) && !strings.Contains(e.Text, "|")
		}
	}
	return p, false
}

func sameLine(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// mainStep is what a command line sets out to do: its last step that is not a
// mere look.
func mainStep(line string) (main []string) {
	for _, words := range simpleCommands(line) {
		if !looks(words) {
			main = words
		}
	}
	return main
}

// reruns reports whether a command line does a step again, perhaps with more
// flags or under a sibling of the program, such as python3.
func reruns(main []string, line string) bool {
	if main == nil || slices.ContainsFunc(main[1:], func(word string) bool { return !strings.Contains(line, word) && !strings.ContainsAny(word, " =") }) {
		return false // the usual answer, without parsing the line
	}
	return slices.ContainsFunc(simpleCommands(line), func(words []string) bool {
		program := func(words []string) string { return strings.TrimRight(path.Base(words[0]), "0123456789.") }
		if program(words) != program(main) || containsAny(strings.Join(words, " ")+" ", " --help ", " --version ", " --dry-run ") {
			return false
		}
		rest, afterFlag := main[1:], false
		for _, word := range words[1:] {
			if len(rest) > 0 && word == rest[0] {
				rest, afterFlag = rest[1:], false
			} else if isFlag := strings.HasPrefix(word, "-"); isFlag || afterFlag {
				afterFlag = isFlag
			} else {
				return false
			}
		}
		return len(rest) == 0
	})
}

// unresolved finds the last failure among entries, unless it has since passed.
func unresolved(entries []history.Entry) (at int, ok bool) {
	for i, e := range slices.Backward(entries) {
		if !isFailure(e) || errorLine(e.Output) == "" {
			continue
		}
		own := mainStep(e.Text)
		return i, !slices.ContainsFunc(entries[i+1:], func(later history.Entry) bool {
			return later.Kind == history.Command && later.Status == history.Passed && reruns(own, later.Text)
		})
	}
	return 0, false
}
