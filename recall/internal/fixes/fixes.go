// Package fixes learns what made an error go away, and finds it again.
//
// A fix is never stored. Indexing marks each failure that has one with a term
// made from the error's signature, and a question reads the fix from the session.
package fixes

import (
	"cmp"
	"slices"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// Fix is what made an error go away.
type Fix struct {
	Record *session.Record
	Time   int64
	Entry  int // of the failure
	Error  string
	Failed string // the command
	Steps  []Step
	Passed string // the command, as it was then run
}

// Step is a command that was run, or a file that was edited and the start of
// what was put in it.
type Step struct{ Command, File, Text string }

// Finder is safe for concurrent use.
type Finder struct {
	Catalogue *catalogue.Catalogue
	Analyzer  *query.Analyzer
}

// Find lists what fixed an error, newest first, given a failed command's output
// or some words from it.
func (f Finder) Find(output string, filter catalogue.Filter) []Fix {
	shards := f.Catalogue.Shards(filter.Scope)
	wanted, _ := signature(cmp.Or(ErrorLine(output), output))
	if wanted == "" {
		return nil
	}
	if fixes := f.fixesAt(filter, index.Find(shards, fixedTerm(wanted)), nil, false); len(fixes) > 0 {
		return fixes
	}
	words := f.Analyzer.Tokens(wanted)
	if len(words) == 0 {
		return nil
	}
	return f.fixesAt(filter, index.Rarest(shards, append(slices.Clone(words), token.Token{Term: fixedTerm("")})), words, strings.Contains(strings.TrimSpace(output), "\n"))
}

// fixesAt returns the fixes of the failures found whose output holds words.
func (f Finder) fixesAt(filter catalogue.Filter, found []index.Occurrence, words []token.Token, pasted bool) (fixes []Fix) {
	for in := range f.Catalogue.Mentions(filter, found, true) {
		log := work.NewLog(in.Record, in.Entries)
		for _, i := range slices.Backward(in.At) {
			if len(words) > 0 && !f.Analyzer.HasAll(searched(in.Entries[i].Output, pasted), words) {
				continue
			}
			p, ok := pairFrom(log, i)
			if !ok {
				continue
			}
			fix := newFix(in, p)
			if !fix.forbidden(filter) && !slices.ContainsFunc(fixes, func(f Fix) bool { return f.Passed == fix.Passed && slices.Equal(f.Steps, fix.Steps) }) {
				if fixes = append(fixes, fix); len(fixes) == filter.Limit {
					return fixes
				}
			}
		}
	}
	return fixes
}

func newFix(in catalogue.Mention, p pair) Fix {
	failure := in.Entries[p.failed]
	fix := Fix{Record: in.Record, Time: failure.Time, Entry: p.failed, Error: ErrorLine(failure.Output), Failed: failure.Text, Passed: in.Entries[p.passed].Text}
	for _, i := range p.steps {
		step := Step{Command: in.Entries[i].Text}
		if in.Entries[i].Kind == session.Edit {
			step = Step{File: session.Relative(in.Entries[i].Text, in.Record.Dir), Text: in.Entries[i].Output}
		}
		if !slices.Contains(fix.Steps, step) {
			fix.Steps = append(fix.Steps, step)
		}
	}
	return fix
}

// searched is where a failure must have the words that were asked for. The error in
// a pasted output is compared with the error alone. Typed words may be anywhere.
func searched(output string, pasted bool) string {
	if pasted {
		return ErrorLine(output)
	}
	return output
}

// forbidden reports whether a guard rule would refuse any part of the fix.
func (f Fix) forbidden(filter catalogue.Filter) bool {
	return filter.Forbids != nil && (filter.Forbids(f.Passed, "") || slices.ContainsFunc(f.Steps, func(s Step) bool { return filter.Forbids(s.Command, s.File) }))
}
