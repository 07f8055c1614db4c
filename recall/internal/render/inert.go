package render

import (
	"strings"

	"gander/recall/internal/prose"
)

// inert makes text one line that nothing in goose will act on. goose inlines
// the file after an @ that starts a word, and pastes a turn context between
// tags unescaped. A comment could end gander's own block.
func inert(text string) string {
	text = prose.OneLine(text)
	if !strings.ContainsAny(text, "@<") {
		return text
	}
	var out strings.Builder
	for i := range len(text) {
		switch c := text[i]; {
		case c == '@' && (i == 0 || !prose.IsWordByte(text[i-1]) && text[i-1] != '\\'):
			out.WriteString(`\@`)
		case c == '<' && opensTag(text[i+1:], i > 0 && prose.IsWordByte(text[i-1])):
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
	if rest == "" || !prose.IsWordByte(rest[0]) {
		return rest != "" && strings.IndexByte("/!|?", rest[0]) >= 0
	}
	name, _, closed := strings.Cut(rest, ">")
	return closed && (!afterWord || strings.Contains(name, "-"))
}
