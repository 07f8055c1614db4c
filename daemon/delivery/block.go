// Package delivery puts recall into the files that goose reads, and takes it
// out again.
//
// Two things always hold. Outside gander's markers a file is the user's, byte
// for byte. And a file holds one project's block only while no goose of another
// project may be about to read it.
package delivery

import (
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
		start, end, ok := findBlock(content.Text, history.BlockStart, history.BlockEnd)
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

// findBlock finds an opening marker on a line of its own, and the closing one
// that starts a later line. A marker with no partner is the user's text. So is
// a pair in a code fence, unless gander's heading shows that gander wrote it.
func findBlock(text, opening, closing string) (start, end int, ok bool) {
	if !strings.Contains(text, opening) {
		return 0, 0, false
	}
	start = -1
	at, fenced := len(text)-len(strings.TrimPrefix(text, userfile.BOM)), false
	for line := range strings.Lines(text[at:]) {
		switch trimmed := strings.TrimSpace(line); {
		case strings.TrimRight(line, " \t\r\n") == opening:
			if start = at; fenced && !strings.HasPrefix(text[at+len(line):], history.BlockHeading) {
				start = -1
			}
		case strings.HasPrefix(line, closing) && start >= 0:
			return start, at + len(closing), true
		case strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"):
			fenced = !fenced
		}
		at += len(line)
	}
	return 0, 0, false
}
