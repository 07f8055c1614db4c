// Package delivery puts recall before a goose's model, and takes it away again.
//
// Two things always hold. Outside gander's markers a file is the user's, byte
// for byte. And a file holds one project's block only while no goose of another
// project may be about to read it. When others are about, a session's text goes
// through its own Link instead.
package delivery

import (
	"slices"
	"strings"

	"gander/daemon/userfile"
	"gander/recall/history"
)

// A block goes at the end of a file, and its shape records what was there, so
// that removing it needs no memory of having written it:
//
//	"text\n"  →  "text\n" BLOCK "\n"      "" (empty)  →  BLOCK "\n"
//	"text"    →  "text" "\n" BLOCK        no file     →  BLOCK

// withBlock returns content with its blocks replaced by one that holds body,
// or by none if body is empty.
func withBlock(content userfile.Content, body string) userfile.Content {
	content = withoutBlocks(content)
	if body == "" {
		return content
	}
	eol := userfile.LineEnd(content.Text)
	block := strings.ReplaceAll(history.BlockStart+"\n"+body+history.BlockEnd, "\n", eol)
	switch {
	case !content.Exists:
	case content.Text == "" || strings.HasSuffix(content.Text, "\n"):
		block += eol
	default:
		block = eol + block
	}
	return userfile.Content{Text: content.Text + block, Exists: true}
}

func withoutBlocks(content userfile.Content) userfile.Content {
	for {
		start, end, ok := findBlock(content.Text)
		if !ok {
			return content
		}
		before, after := content.Text[:start], content.Text[end:]
		if rest, ended := cutLineEnd(after); ended {
			after = rest
		} else if before == "" && after == "" {
			return userfile.Content{}
		} else if after == "" {
			before = strings.TrimSuffix(before, userfile.LineEnd(content.Text[start:]))
		}
		content.Text = before + after
	}
}

func cutLineEnd(text string) (string, bool) {
	if rest, ok := strings.CutPrefix(text, "\r\n"); ok {
		return rest, true
	}
	return strings.CutPrefix(text, "\n")
}

// findBlock finds a start marker on a line of its own, and the end marker that
// starts a later line. Markers in a code fence are the user's, unless the fence
// never closes and gander's heading follows. With no block, start is that of a
// marker that has no end, or -1.
func findBlock(text string) (start, end int, ok bool) {
	if start = -1; !strings.Contains(text, history.BlockStart) {
		return start, 0, false
	}
	at := len(text) - len(strings.TrimPrefix(text, userfile.BOM))
	lines := slices.Collect(strings.Lines(text[at:]))
	for i, fence := range fences(lines) {
		switch line := lines[i]; {
		case fence == closed:
		case isLine(line, history.BlockStart) && (fence == outside || strings.HasPrefix(text[at+len(line):], history.BlockHeading)):
			start = at
		case strings.HasPrefix(line, history.BlockEnd) && start >= 0:
			return start, at + len(history.BlockEnd), true
		}
		at += len(lines[i])
	}
	return start, 0, false
}

// fencing is the kind of Markdown code fence that a line is in.
type fencing int

const (
	outside fencing = iota
	unclosed
	closed
)

func fences(lines []string) []fencing {
	kinds := make([]fencing, len(lines))
	opening, from := "", 0
	for i, line := range lines {
		line = strings.TrimSpace(line)
		info := strings.TrimLeft(line, line[:min(len(line), 1)])
		run := line[:len(line)-len(info)]
		if opening == "" && (strings.HasPrefix(run, "~~~") || strings.HasPrefix(run, "```") && !strings.Contains(info, "`")) {
			opening, from = run, i
		} else if opening != "" && info == "" && strings.HasPrefix(run, opening) {
			for opening = ""; from <= i; from++ {
				kinds[from] = closed
			}
		}
		if opening != "" {
			kinds[i] = unclosed
		}
	}
	return kinds
}

func isLine(line, text string) bool { return strings.TrimRight(line, " \t\r\n") == text }
