package history

import (
	"regexp"
	"strings"
)

// Markers of gander's own text, which must never be indexed again.
const (
	BlockStart   = "<!-- gander:start -->"
	BlockEnd     = "<!-- gander:end -->"
	BlockHeading = "## Earlier work in "
	HandoffStart = "<gander-handoff>\nThis is a digest of it:"
	HandoffEnd   = "</gander-handoff>"
	RefusalTag   = "[gander] "
)

// withoutRecalls drops what gander wrote: a block that the model printed from
// AGENTS.md, a turn context that a client kept in the prompt, a handoff.
func withoutRecalls(text string) string {
	if strings.IndexByte(text, '<') < 0 {
		return text
	}
	for _, pair := range [...][2]string{
		{BlockStart + "\n" + BlockHeading, BlockEnd},
		{BlockStart + "\r\n" + BlockHeading, BlockEnd},
		{HandoffStart, HandoffEnd},
		{"<turn-context>\n<current-time>", "</turn-context>"},
		{"<info-msg>\n", "</info-msg>"},
	} {
		if !strings.Contains(text, pair[0]) {
			continue
		}
		pieces := strings.Split(text, pair[0])
		for i := 1; i < len(pieces); i++ {
			_, pieces[i], _ = strings.Cut(pieces[i], pair[1])
		}
		text = strings.Join(pieces, "")
	}
	return text
}

var asksGander = regexp.MustCompile(`(?:^|[;&|(\n]\s*)["']?(?:\S*[/\\])?gander(?:\.exe)?["']?\s+(?:search|show|blame|how|fix|log|handoff|remember|status)\b`)

// recallsHistory reports whether a call's result is history told again.
func recallsHistory(c *call) bool {
	return strings.HasPrefix(c.name, "gander__") || strings.Contains(c.name, "chatrecall") || strings.HasPrefix(c.name, "deja__") ||
		strings.HasSuffix(c.name, "load_skill") || strings.Contains(c.command, "gander") && asksGander.MatchString(c.command)
}

// isRefusal recognises how goose passes on the reason of one of gander's hooks:
// "Tool call denied by policy hook `NAME`: REASON".
func isRefusal(result string) bool {
	line, _, _ := strings.Cut(result, "\n")
	return strings.Contains(line, "`: "+RefusalTag)
}
