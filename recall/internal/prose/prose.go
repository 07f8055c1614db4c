// Package prose is the small things that are done to text everywhere: cleaning
// it for a reader, cutting it, and splitting it into sentences.
package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable drops what could command a terminal or hide text from a reader:
// escape sequences, control characters other than tab and newline, and marks
// that reorder text or are invisible.
func Printable(text string) string {
	if isPlain(text) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == '\x1b':
			size = escapeLength(text[i:])
		case r == '\n' || r == '\t':
			out.WriteRune(r)
		case r == utf8.RuneError && size == 1, unicode.IsControl(r):
		case r >= 0x200b && r != '\u200c' && r != '\u200d' && unicode.Is(unicode.Cf, r):
		default:
			out.WriteString(text[i : i+size])
		}
		i += size
	}
	return out.String()
}

// escapeLength measures a colour or cursor sequence. Of any other only the
// escape itself is dropped, which leaves harmless text.
func escapeLength(text string) int {
	rest, ok := strings.CutPrefix(text, "\x1b[")
	if rest = strings.TrimLeft(rest, "0123456789;:?"); !ok || rest == "" || rest[0] < '@' || rest[0] > '~' {
		return 1
	}
	return len(text) - len(rest) + 1
}

// isPlain is true of one line of printable ASCII, which most text is.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// OneLine is Printable, with each run of white space made one space.
func OneLine(text string) string {
	if isPlain(text) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(Printable(text)), " ")
}

// Ellipsis marks a cut.
const Ellipsis = "…"

// Clip cuts text to at most limit bytes, between words if it can.
func Clip(text string, limit int) string {
	const longestWord = 20
	if len(text) <= limit {
		return text
	}
	end := limit - len(Ellipsis)
	if end <= 0 {
		return ""
	}
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if i := strings.LastIndexByte(text[:end+1], ' '); i > 0 && end-i < longestWord {
		end = i
	}
	return text[:end] + Ellipsis
}

// IsWordByte is true of an ASCII letter or digit, and of an underscore.
func IsWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// Sentences splits text after sentence marks and at line ends, but not within `code`.
func Sentences(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		start, code := 0, false
		for i, r := range line {
			_, size := utf8.DecodeRuneInString(line[i:])
			end := i + size
			if r == '`' && (code || strings.Contains(line[end:], "`")) {
				code = !code
			}
			stop := r == '!' || r == '?' || r == '.' && !abbreviates(line[start:i])
			if !code && (r == '。' || r == '！' || r == '？' || stop && strings.HasPrefix(line[end:], " ") && i-start > 2) {
				all, start = append(all, line[start:end]), end
			}
		}
		all = append(all, line[start:])
	}
	whole := all[:0]
	for _, s := range all {
		if s = strings.TrimSpace(s); s != "" && !strings.HasPrefix(s, "```") {
			whole = append(whole, s)
		}
	}
	return whole
}

// JoinedLength is the length of sentences with spaces between them.
func JoinedLength(sentences []string) int { return len(strings.Join(sentences, " ")) }

// ContainsAny reports whether text has one of the pieces.
func ContainsAny(text string, pieces ...string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}

// Asks reports whether text has a question mark.
func Asks(text string) bool { return ContainsAny(text, "?", "？") }

// FirstLine is the start of text, as far as it can name a subject.
func FirstLine(text string) string {
	const longest = 200
	line, _, _ := strings.Cut(text[:min(len(text), longest)], "\n")
	return line
}

func abbreviates(text string) bool {
	word := strings.TrimLeft(text[strings.LastIndexByte(text, ' ')+1:], "(")
	return slices.Contains([]string{"e.g", "i.e", "vs", "cf", "z.B", "approx", "Mr", "Mrs", "Dr"}, word)
}
