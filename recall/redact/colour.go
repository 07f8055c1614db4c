package redact

import (
	"sort"
	"strings"
)

const escape = 0x1b

// spelledEscapes are how JSON and programs write the escape byte.
var spelledEscapes = [...]string{`\u001b`, `\x1b`, `\033`, `\e`}

var colourParameters = classOf(digitBytes + ";:?")

var colourTriggers = []string{"\x1b[m", "\x1b[k", "\x1b[0", "\x1b[1", "\x1b[2", "\x1b[3", "\x1b[4", "\x1b[7", "\x1b[9", `\u001b[`, `\x1b[`, `\033[`, `\e[`}

// colour gives the scan up at the first colour code, to start again without them.
func (s *scan) colour(trigger span) {
	if !s.coloured && colourLength(s.text[trigger.start:]) > 0 {
		s.coloured, s.done = true, len(s.text)
	}
}

// colourLength measures the terminal code that text starts with, if any.
func colourLength(text string) int {
	const longest = 48
	at := 0
	if text[0] == escape {
		at = 1
	}
	for _, spelled := range spelledEscapes {
		if hasFolded(text, spelled) {
			at = len(spelled)
		}
	}
	switch {
	case at > 0 && byteAt(text, at) == '[':
		if end := colourParameters.skip(upTo(text, longest), at+1); letters[byteAt(text, end)] {
			return end + 1
		}
	case at > 0 && strings.HasPrefix(text[at:], "(B"):
		return at + len("(B")
	}
	return 0
}

// A gap is a place in plain text where codes were, with all removed up to there.
type gap struct{ at, removed int }

type gaps []gap

// withoutColour takes out terminal codes, which may stand even inside a name.
func withoutColour(text string) (string, gaps) {
	var plain strings.Builder
	var found gaps
	plain.Grow(len(text))
	copied := 0
	for at := 0; at < len(text); at++ {
		if text[at] != escape && text[at] != '\\' {
			continue
		}
		if length := colourLength(text[at:]); length > 0 {
			plain.WriteString(text[copied:at])
			copied = at + length
			found = append(found, gap{plain.Len(), copied - plain.Len()})
			at = copied - 1
		}
	}
	plain.WriteString(text[copied:])
	return plain.String(), found
}

// restore moves spans of the plain text to their places in the coloured one.
func (g gaps) restore(spans []span) []span {
	place := func(at int) int {
		if i := sort.Search(len(g), func(i int) bool { return g[i].at > at }); i > 0 {
			return at + g[i-1].removed
		}
		return at
	}
	for i, s := range spans {
		spans[i] = span{place(s.start), place(s.end-1) + 1}
	}
	return spans
}
