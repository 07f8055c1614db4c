package recall

import (
	"strings"

	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/fixes"
	"gander/recall/internal/goose"
	"gander/recall/internal/prose"
	"gander/recall/internal/render"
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

// Advice is a known fix for a failure in a running turn.
type Advice struct {
	Fix
	// Signature is the same for every occurrence of the error.
	Signature string
}

func (m *Memory) fixOf(f fixes.Fix) Fix {
	steps := convert.Each(f.Steps, func(s fixes.Step) Step { return Step(s) })
	return Fix{m.describe(f.Record, f.Time), f.Error, f.Failed, steps, f.Passed, f.Entry + 1}
}

// Fixes lists what fixed an error, newest first. The search's text is a failed
// command's output, or some words from it.
func (m *Memory) Fixes(s Search) []Fix {
	return convert.Each(m.fixes.Find(s.Text, s.filter()), m.fixOf)
}

// AdviseWithin finds a fix, among the sessions that a search may see, for the
// failure that a turn has not resolved. If the model is about to run a command,
// that must be the failed one over again, with nothing changed since.
func (m *Memory) AdviseWithin(s Search, turn []history.Entry, next string) (Advice, bool) {
	if next != "" {
		if next = goose.CleanCommand(next); next == "" {
			return Advice{}, false
		}
	}
	advice, ok := m.fixes.Advise(s.filter(), history.ModelEntries(turn), next)
	if !ok {
		return Advice{}, false
	}
	return Advice{m.fixOf(advice.Fix), advice.Signature}, true
}

// Lines tells the fix, a step a line.
func (f Fix) Lines() []string {
	steps := convert.Each(f.Steps, func(s Step) fixes.Step { return fixes.Step(s) })
	return render.Fix(fixes.Fix{Error: f.Error, Failed: f.Failed, Steps: steps, Passed: f.Passed})
}

// Reason is the advice as a hook gives it to the model.
func (a Advice) Reason(repeating bool) string {
	return render.Advice(a.ID, a.Time, a.Lines(), repeating)
}

// Line is the advice as a line of a block.
func (a Advice) Line() string { return render.KnownFix(a.ID, a.Time, a.Lines()) }

// MayNeedFix reports whether a command that has just ended could have met an error which
// a scope has a fix for. Without its output that is all that can be known.
func (m *Memory) MayNeedFix(scope Scope, command string, failed bool) bool {
	return m.fixes.MayKnow(catalogue.Scope(scope), command, failed)
}

// WantsAFailure reports whether a session's latest prompts, newest first, ask for a
// test that fails. A mere "go on" leaves the request before it in force.
func (m *Memory) WantsAFailure(prompts []string) bool {
	for _, prompt := range prompts {
		if wants := fixes.WantsAFailure(prompt); wants || m.analyzer.Substantial(prompt) || prose.ContainsAny(strings.ToLower(prompt), "fix", "pass", "green", "implement") {
			return wants
		}
	}
	return false
}
