package delivery

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"gander/daemon/userfile"
	"gander/recall/history"
)

// WithoutOldHints is the change that clears .goosehints of recall written by
// gander or by deja. goose would send that text for ever. A file that held
// nothing else goes, unless it is a link's target. One that HintsProblem
// objects to is left as it is.
func WithoutOldHints(path string) userfile.Change {
	return func(content userfile.Content) (userfile.Content, error) {
		cleared, _ := clearHints(path, content)
		return cleared, nil
	}
}

// HintsProblem says why .goosehints is left untouched, if it is.
func HintsProblem(path string) error {
	content, err := userfile.Read(path)
	if err == nil {
		_, err = clearHints(path, content)
	}
	return err
}

func clearHints(path string, content userfile.Content) (userfile.Content, error) {
	if !isText(content.Text) {
		return content, errors.New("it is not UTF-8")
	}
	text, marked := strings.CutPrefix(content.Text, userfile.BOM)
	kept, err := withoutOldLines(slices.Collect(strings.Lines(text)))
	if info, missing := os.Stat(path); err == nil && kept != text && missing == nil {
		err = userfile.Rewritable(info)
	}
	switch {
	case err != nil || kept == text:
		return content, err
	case strings.TrimSpace(kept) == "":
		return userfile.Content{Exists: userfile.Target(path) != path}, nil
	case marked:
		kept = userfile.BOM + kept
	}
	return userfile.Content{Text: kept, Exists: true}, nil
}

func isText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

func withoutOldLines(lines []string) (string, error) {
	var kept strings.Builder
	fenced := fences(lines)
	for i := 0; i < len(lines); {
		n, old := 1, oldLines(lines[i:])
		switch {
		case fenced[i] != outside:
		case isLine(lines[i], "<!-- deja rules:start -->"): // the user's own rules, whatever they say
			n = max(1, spanTo(lines[i:], "<!-- deja rules:end -->"))
		case old == noEnd:
			return "", fmt.Errorf("line %d has a start marker with no end", i+1)
		case old > 0:
			i += old
			fenced = append(fenced[:i], fences(lines[i:])...) // recall may have cut a fence in half
			continue
		}
		kept.WriteString(strings.Join(lines[i:i+n], ""))
		i += n
	}
	return kept.String(), nil
}

const noEnd = -1

// oldLines counts the leading lines that are one piece of old recall.
func oldLines(lines []string) int {
	switch first := lines[0]; {
	case isLine(first, history.BlockStart):
		return spanTo(lines, history.BlockEnd)
	case isLine(first, "<!-- deja recall:start -->"):
		return spanTo(lines, "<!-- deja recall:end -->")
	case isLine(first, "<deja-recall>") && len(lines) > 1 && strings.HasPrefix(lines[1], "Recalled history from prior sessions."):
		return spanTo(lines, "</deja-recall>")
	case isLine(first, "No matching history yet."):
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
// again before that, or closing never does, its owner is unclear: noEnd.
func spanTo(lines []string, closing string) int {
	for i := 1; i < len(lines) && !isLine(lines[i], strings.TrimSpace(lines[0])); i++ {
		if isLine(lines[i], closing) {
			return i + 1
		}
	}
	return noEnd
}
