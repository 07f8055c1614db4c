// Package phrase words counts, times and paths, alike for the terminal and the browser.
package phrase

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"gander/recall"
)

// Count is a number and a noun whose plural takes an s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Ago says how long ago something was, or after two days its date.
func Ago(t time.Time) string {
	switch since := time.Since(t); {
	case since < time.Minute:
		return fmt.Sprintf("%d s ago", max(0, int(since.Seconds())))
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", int(since.Minutes()))
	case since < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(since.Hours()))
	}
	return "on " + Date(t)
}

// Date is the local one.
func Date(t time.Time) string { return t.Local().Format(time.DateOnly) }

// Tilde shortens a path in the home folder.
func Tilde(path, home string) string {
	if rest, ok := strings.CutPrefix(path, home+string(filepath.Separator)); ok {
		path = "~" + string(filepath.Separator) + rest
	}
	return recall.Printable(path)
}

// Loss lists what forgetting would remove.
func Loss(loss recall.Loss) []string {
	lines := []string{fmt.Sprintf("%s with %s, from gander's copy and its index", Count(len(loss.Sessions), "session"), Count(loss.Messages, "message"))}
	if loss.Notes > 0 {
		lines = append(lines, Count(loss.Notes, "note"))
	}
	if loss.LogEntries > 0 {
		lines = append(lines, Count(loss.LogEntries, "recall")+" in the log, made there or quoting it")
	}
	if loss.OnlyCopy {
		lines = append(lines, "the only copy of what its agent has already deleted")
	}
	return lines
}

// ShellWord quotes text for a command that a person may copy.
func ShellWord(text string) string {
	word, _ := syntax.Quote(recall.Printable(text), syntax.LangBash) // only a NUL cannot be quoted
	return word
}
