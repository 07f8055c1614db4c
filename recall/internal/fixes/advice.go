package fixes

import (
	"slices"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
)

// Advice is a known fix for a failure in a running turn.
type Advice struct {
	Fix
	// Signature is the same for every occurrence of the error.
	Signature string
}

// Advise finds a fix for the failure that a turn has not resolved. If the
// model is about to run a command, next, that must be the failed one over again,
// with nothing changed since.
func (f Finder) Advise(filter catalogue.Filter, turn session.Turn, next string) (Advice, bool) {
	const considered = 5
	at, ok := Unresolved(turn)
	if !ok {
		return Advice{}, false
	}
	failure := turn[at]
	filter.Limit, filter.Unasked = considered, true
	if next != "" && (next != failure.Text || changedAfter(turn, at)) {
		return Advice{}, false
	}
	wanted, files := signature(ErrorLine(failure.Output))
	if wanted == "" {
		return Advice{}, false
	}
	for _, fix := range f.fixesAt(filter, index.Find(f.Catalogue.Shards(filter.Scope), fixedTerm(wanted)), nil, false) {
		// "No such file" is one error only if it is the same file or the same program.
		if _, theirs := signature(fix.Error); (slices.Equal(files, theirs) || sameProgram(fix.Failed, failure.Text)) && !fix.triedIn(turn) {
			return Advice{fix, wanted}, true
		}
	}
	return Advice{}, false
}

// MayKnow reports whether a command failed, or is a check whose failure would not show in its
// status, and a scope has any fix at all.
func (f Finder) MayKnow(scope catalogue.Scope, command string, failed bool) bool {
	if !failed && !strings.ContainsAny(command, "|;\n") {
		return false
	}
	main, ok := shell.Parse(command).Main()
	return ok && (failed || main.Hidden && main.Check() > shell.NoCheck) && index.Holds(f.Catalogue.Shards(scope), fixedTerm(""))
}

// triedIn reports whether a turn has already run all that the fix consists of.
func (f Fix) triedIn(turn session.Turn) bool {
	ran := func(command string) bool {
		return slices.ContainsFunc(turn, func(e session.Entry) bool { return e.Kind == session.Command && e.Text == command })
	}
	if len(f.Steps) == 0 {
		return ran(f.Passed)
	}
	return !slices.ContainsFunc(f.Steps, func(s Step) bool { return !ran(s.Command) })
}

func changedAfter(turn session.Turn, at int) bool {
	log := &work.Log{Entries: turn}
	for i := at + 1; i < len(turn); i++ {
		if log.Changes(i) {
			return true
		}
	}
	return false
}

func sameProgram(a, b string) bool {
	first, ok1 := shell.Parse(a).Main()
	second, ok2 := shell.Parse(b).Main()
	return ok1 && ok2 && first.Program() == second.Program()
}
