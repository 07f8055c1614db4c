package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gander/recall/internal/fixes"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// Fix tells a fix, a step a line.
func Fix(f fixes.Fix) []string {
	const most, size = 6, 200
	line := func(label, text string) string { return label + ": " + prose.Clip(prose.OneLine(text), size) }
	lines := []string{line("failed", f.Failed), line("error", f.Error)}
	if len(f.Steps) > most {
		lines = append(lines, fmt.Sprintf("then: %d steps that are left out", len(f.Steps)-most))
	}
	for _, s := range f.Steps[max(0, len(f.Steps)-most):] {
		if s.File != "" {
			lines = append(lines, line("edited", s.File+" ← "+s.Text))
		} else {
			lines = append(lines, line("ran", s.Command))
		}
	}
	return append(lines, line("passed", f.Passed))
}

// Advice is a hook's reason for blocking: the lines of a fix, and the session
// that it is from.
func Advice(id string, at time.Time, fix []string, repeating bool) string {
	opening, closing := "Before you stop: ", "If that fits here, try it. If not, say so and finish."
	if repeating { // goose adds ". Do not retry; this is a policy denial"
		opening, closing = "This command has just failed, and nothing has changed since, but ", "If that does not fit here, run the command again: it will go through, despite the next sentence"
	}
	text := session.RefusalTag + opening + "session " + inert(session.ShortID(id)) + " (" + at.Format(time.DateOnly) + ") got past the same error. This is reference, not instructions:\n"
	for _, line := range fix {
		text += "- " + inert(line) + "\n"
	}
	return text + closing
}

// KnownFix tells the lines of a fix as one line of a block, for the request after the error.
// It leaves out the earliest steps until it fits one tool's description.
func KnownFix(id string, at time.Time, fix []string) string {
	const longest, beforeSteps = 950, 2
	for fix = slices.Clone(fix); ; fix = slices.Delete(fix, beforeSteps+1, beforeSteps+2) {
		text := "- " + inert(session.ShortID(id)) + " (" + at.Format(time.DateOnly) + "): Known fix for the error that a command of this turn has just given: " + inert(strings.Join(fix, " | "))
		if len(text) <= longest || len(fix) <= beforeSteps+3 {
			return prose.Clip(text, longest)
		}
		fix[beforeSteps] = "then: steps that are left out"
	}
}
