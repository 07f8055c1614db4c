package delivery

import (
	"slices"
	"strings"

	"gander/daemon/userfile"
	"gander/recall/history"
)

// WithoutOldHints is the change that clears .goosehints of recall written by
// gander or by deja. goose would send that text for ever. A file that held
// nothing else goes, unless it is a link's target.
func WithoutOldHints(path string) userfile.Change {
	return func(content userfile.Content) (userfile.Content, error) {
		text, marked := strings.CutPrefix(content.Text, userfile.BOM)
		kept := withoutOldLines(slices.Collect(strings.Lines(text)))
		switch {
		case kept == text:
			return content, nil
		case strings.TrimSpace(kept) == "":
			return userfile.Content{Exists: userfile.Target(path) != path}, nil
		case marked:
			kept = userfile.BOM + kept
		}
		return userfile.Content{Text: kept, Exists: true}, nil
	}
}

func withoutOldLines(lines []string) string {
	var kept strings.Builder
	fenced := false
	for len(lines) > 0 {
		n := 0
		if is(lines[0], "<!-- deja rules:start -->") { // the user's own rules, whatever they say
			n = spanTo(lines, "<!-- deja rules:end -->")
		} else if old := oldLines(lines); old > 0 && !fenced {
			lines = lines[old:]
			continue
		}
		n = max(n, 1)
		fenced = fenced != strings.HasPrefix(lines[0], "```")
		kept.WriteString(strings.Join(lines[:n], ""))
		lines = lines[n:]
	}
	return kept.String()
}

// oldLines counts the leading lines that are one piece of old recall.
func oldLines(lines []string) int {
	switch first := lines[0]; {
	case is(first, history.BlockStart):
		return spanTo(lines, history.BlockEnd)
	case is(first, "<!-- deja recall:start -->"):
		return spanTo(lines, "<!-- deja recall:end -->")
	case is(first, "<deja-recall>") && len(lines) > 1 && strings.HasPrefix(lines[1], "Recalled history from prior sessions."):
		return spanTo(lines, "</deja-recall>")
	case is(first, "No matching history yet."):
		return 1
	case strings.HasPrefix(first, "standing decisions in this project (promoted and still accepted"):
		n := 1
		for n < len(lines) && strings.HasPrefix(lines[n], "  · ") {
			n++
		}
		return n
	}
	return 0
}

// spanTo counts lines up to and including closing. If the first line comes
// again before that, or closing never does, its owner is unclear: 0.
func spanTo(lines []string, closing string) int {
	for i := 1; i < len(lines) && !is(lines[i], strings.TrimSpace(lines[0])); i++ {
		if is(lines[i], closing) {
			return i + 1
		}
	}
	return 0
}

func is(line, text string) bool { return strings.TrimRight(line, " \t\r\n") == text }
