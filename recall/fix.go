package recall

import (
	"cmp"
	"fmt"
	"slices"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/token"
)

// Fix is what made an error go away.
type Fix struct {
	Session
	Error  string `json:"error"`
	Failed string `json:"failed"` // the command
	Steps  []Step `json:"steps"`
	Passed string `json:"passed"` // the command, as it was then run
	Entry  int    `json:"entry"`
}

// Step is a command that was run, or a file that was edited and the start of
// what was put in it.
type Step struct {
	Command string `json:"command,omitempty"`
	File    string `json:"file,omitempty"`
	Text    string `json:"text,omitempty"`
}

// Fixes lists what fixed an error, newest first. The search's text is a failed
// command's output, or some words from it.
func (m *Memory) Fixes(s Search) []Fix {
	shards := m.shardsOf(s.Scope)
	wanted, _ := signature(cmp.Or(errorLine(s.Text), s.Text))
	if wanted == "" {
		return []Fix{}
	}
	if fixes := m.fixesAt(s, index.Find(shards, fixedTerm(wanted)), nil); len(fixes) > 0 {
		return fixes
	}
	words := tokenize(wanted)
	if len(words) == 0 {
		return []Fix{}
	}
	return m.fixesAt(s, rarest(shards, append(slices.Clone(words), token.Token{Term: fixedTerm("")})), words)
}

// fixesAt returns the fixes of the failures found whose output holds words.
func (m *Memory) fixesAt(s Search, found []index.Occurrence, words []token.Token) []Fix {
	fixes := []Fix{}
	for session := range m.mentions(s, found, true) {
		for _, i := range slices.Backward(session.at) {
			if !isFailure(session.entries[i]) || !holdsTerms(session.entries[i].Output, words) {
				continue
			}
			p, ok := pairFrom(session.entries, i)
			if !ok {
				continue
			}
			fix := newFix(session, p)
			if !slices.ContainsFunc(fixes, func(f Fix) bool { return f.Passed == fix.Passed && slices.Equal(f.Steps, fix.Steps) }) {
				if fixes = append(fixes, fix); len(fixes) == s.Limit {
					return fixes
				}
			}
		}
	}
	return fixes
}

func newFix(in mention, p fixPair) Fix {
	failure := in.entries[p.failed]
	fix := Fix{describe(in.record, failure.Time), errorLine(failure.Output), failure.Text, []Step{}, in.entries[p.passed].Text, p.failed + 1}
	for _, i := range p.steps {
		step := Step{Command: in.entries[i].Text}
		if in.entries[i].Kind == history.Edit {
			step = Step{File: relative(in.entries[i].Text, in.record.Dir), Text: in.entries[i].Output}
		}
		if !slices.Contains(fix.Steps, step) {
			fix.Steps = append(fix.Steps, step)
		}
	}
	return fix
}

// Lines tells the fix, a step a line.
func (f Fix) Lines() []string {
	const most, size = 6, 200
	lines := []string{"failed: " + clip(oneLine(f.Failed), size), "error: " + clip(oneLine(f.Error), size)}
	if len(f.Steps) > most {
		lines = append(lines, fmt.Sprintf("then: %d steps that are left out", len(f.Steps)-most))
	}
	for _, s := range f.Steps[max(0, len(f.Steps)-most):] {
		if s.File != "" {
			lines = append(lines, "edited: "+clip(oneLine(s.File+" ← "+s.Text), size))
		} else {
			lines = append(lines, "ran: "+clip(oneLine(s.Command), size))
		}
	}
	return append(lines, "passed: "+clip(oneLine(f.Passed), size))
}
