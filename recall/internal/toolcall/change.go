package toolcall

import (
	"strings"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/session"
)

// replacements reads a list of edits to one file.
func (c *Call) replacements(d *jsonscan.Scanner, name string) error {
	return d.Items(func(d *jsonscan.Scanner) error {
		var one Call
		if d.Next() != jsonscan.Object {
			return c.collect(d, name, 1)
		}
		err := d.Fields(one.replacement)
		if c.replaced != "" || c.written != "" {
			c.replaced, c.written = c.replaced+"\n"+session.Between, c.written+"\n"+session.Between
		}
		c.replaced, c.written = c.replaced+one.replaced, c.written+one.written
		return err
	})
}

// replacement reads an argument that is the old text or the new, and skips any other.
func (c *Call) replacement(d *jsonscan.Scanner, key []byte) error {
	if side := c.side(string(key)); side != nil && d.Next() == jsonscan.String {
		return d.String(side)
	}
	return d.Skip()
}

func (c *Call) side(argument string) *string {
	switch argument {
	case "content", "after", "file_text", "new_str", "diff", "new_string", "newString", "newText", "new_source":
		return &c.written
	case "before", "old_str", "old_string", "oldString", "oldText":
		return &c.replaced
	}
	return nil
}

// notePatch keeps an argument that is a unified diff, or a patch as apply_patch takes it.
func (c *Call) notePatch(name, value string) {
	if name == "unified_diff" || name == "diff" || strings.Contains(value, "*** Begin Patch") {
		c.patch = value
	}
}

// change is what the call did to one of its files.
func (c *Call) change(path string) session.Change {
	if c.patch == "" {
		return session.Change{Before: c.replaced, After: c.written}
	}
	var before, after strings.Builder
	inFile, inHunk := !patched.MatchString(c.patch), false
	for line := range strings.Lines(c.patch) {
		switch file := fileNamedBy(line); {
		case file != "":
			inFile, inHunk = file == path, true
		case !inFile:
		case strings.HasPrefix(line, "@@"):
			if inHunk = true; before.Len()+after.Len() > 0 {
				before.WriteString(session.Between)
				after.WriteString(session.Between)
			}
		case !inHunk && (strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "+++ ")):
		case line[0] == '-':
			before.WriteString(line[1:])
		case line[0] == '+':
			after.WriteString(line[1:])
		case line[0] == ' ':
			before.WriteString(line[1:])
			after.WriteString(line[1:])
		}
	}
	return session.Change{Before: before.String(), After: after.String()}
}

func fileNamedBy(line string) string {
	if line[0] != '*' {
		return ""
	}
	if match := patched.FindStringSubmatch(line); match != nil {
		return strings.TrimSpace(match[1])
	}
	return ""
}
