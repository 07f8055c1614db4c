package recall

import (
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

func oneLine(text string) string {
	if isPlain(text) && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(Printable(text)), " ")
}

const ellipsis = "…"

// clip cuts text to at most limit bytes, between words if it can.
func clip(text string, limit int) string {
	const longestWord = 20
	if len(text) <= limit {
		return text
	}
	end := limit - len(ellipsis)
	if end <= 0 {
		return ""
	}
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if i := strings.LastIndexByte(text[:end+1], ' '); i > 0 && end-i < longestWord {
		end = i
	}
	return text[:end] + ellipsis
}

// inert makes text one line that nothing in goose will act on. goose inlines
// the file after an @ that starts a word, and pastes a turn context between
// tags unescaped. A comment could end gander's own block.
func inert(text string) string {
	text = oneLine(text)
	if !strings.ContainsAny(text, "@<") {
		return text
	}
	var out strings.Builder
	for i := range len(text) {
		switch c := text[i]; {
		case c == '@' && (i == 0 || !isWordByte(text[i-1]) && text[i-1] != '\\'):
			out.WriteString(`\@`)
		case c == '<' && opensTag(text[i+1:], i > 0 && isWordByte(text[i-1])):
			out.WriteString("&lt;")
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// opensTag tells a tag from a comparison, or from a type such as List<T>.
func opensTag(rest string, afterWord bool) bool {
	if strings.HasPrefix(strings.TrimLeft(rest, " "), "/") && strings.Contains(rest, ">") {
		return true
	}
	if rest == "" || !isWordByte(rest[0]) {
		return rest != "" && strings.IndexByte("/!|?", rest[0]) >= 0
	}
	name, _, closed := strings.Cut(rest, ">")
	return closed && (!afterWord || strings.Contains(name, "-"))
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// sentences splits text after sentence marks and at line ends.
func sentences(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		start := 0
		for i, r := range line {
			end := i + utf8.RuneLen(r)
			if r == '。' || (r == '.' || r == '!' || r == '?') && strings.HasPrefix(line[end:], " ") && i-start > 2 {
				all, start = append(all, line[start:end]), end
			}
		}
		all = append(all, line[start:])
	}
	kept := all[:0]
	for _, s := range all {
		if s = strings.TrimSpace(s); s != "" && !strings.HasPrefix(s, "```") {
			kept = append(kept, s)
		}
	}
	return kept
}
