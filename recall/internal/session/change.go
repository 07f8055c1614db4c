package session

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Change is the text that an edit took out of a file, and the text that it put there. It
// is only shown, and not searched.
type Change struct{ Before, After string }

const (
	// Between stands, on both sides of a Change, for lines that it left alone.
	Between = "⋯\n"
	// Unkept ends both sides of one whose rest was too long to keep.
	Unkept = "[…]\n"
	// maxCompared is the longest side that is compared with the other.
	maxCompared = 256 << 10
)

// bounded redacts a change. Of a long one it keeps the first differences, since cutting
// each side by itself would make some that were never there.
func (c Change) bounded() Change {
	if c.Before != "" && max(len(c.Before), len(c.After)) > maxCompared {
		return Change{Unkept, Unkept}
	} else if c.Before == "" && len(c.After) > maxChange+redactMargin {
		c.After = c.After[:maxChange+redactMargin]
	}
	if c = (Change{Clean(c.Before, maxCompared), Clean(c.After, maxCompared)}); max(len(c.Before), len(c.After)) <= maxChange {
		return c
	}
	const context = 3
	var before, after strings.Builder
	for i, hunk := range c.hunks(context) {
		if i > 0 {
			hunk.Lines = append([]udiff.Line{{Kind: udiff.Equal, Content: Between}}, hunk.Lines...)
		}
		for _, line := range hunk.Lines {
			side, other := &after, &before
			if line.Kind == udiff.Delete {
				side, other = other, side
			}
			if side.Len()+len(line.Content) > maxChange {
				return Change{before.String() + Unkept, after.String() + Unkept}
			}
			if side.WriteString(line.Content); line.Kind == udiff.Equal {
				other.WriteString(line.Content)
			}
		}
	}
	return Change{before.String(), after.String()}
}

func (c Change) hunks(context int) []*udiff.Hunk {
	whole := func(text string) string {
		if text == "" {
			return ""
		}
		return strings.TrimSuffix(text, "\n") + "\n"
	}
	before := whole(c.Before)
	unified, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, whole(c.After)), context) // the edits are those of before
	return unified.Hunks
}

// Diff tells the change as lines that start with -, + or a space. It has no line
// numbers, since an edit does not say where in its file it was.
func (c Change) Diff() string {
	if c.Before == Unkept && c.After == Unkept {
		return " " + Unkept
	}
	var diff strings.Builder
	for _, hunk := range c.hunks(maxChange) {
		for _, line := range hunk.Lines {
			switch line.Kind {
			case udiff.Delete:
				diff.WriteByte('-')
			case udiff.Insert:
				diff.WriteByte('+')
			default:
				diff.WriteByte(' ')
			}
			diff.WriteString(line.Content)
		}
	}
	return diff.String()
}
