package session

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

// Wrapper is the two marks around some text. The first holds a <.
type Wrapper struct{ Open, Close string }

// ownText is a block that the model has printed from AGENTS.md, or a handoff.
var ownText = []Wrapper{
	{BlockStart + "\n" + BlockHeading, BlockEnd},
	{BlockStart + "\r\n" + BlockHeading, BlockEnd},
	{HandoffStart, HandoffEnd},
}

// Remove drops the wrapper from a text, with all that is in it.
func (w Wrapper) Remove(text string) string { return without(text, []Wrapper{w}) }

// without drops each wrapper, with all that is in it.
func without(text string, wrappers []Wrapper) string {
	for _, w := range wrappers {
		if !strings.Contains(text, w.Open) {
			continue
		}
		pieces := strings.Split(text, w.Open)
		for i := 1; i < len(pieces); i++ {
			_, pieces[i], _ = strings.Cut(pieces[i], w.Close)
		}
		text = strings.Join(pieces, "")
	}
	return text
}

var asksGander = regexp.MustCompile(`(?:^|[;&|(\n]\s*)["']?(?:\S*[/\\])?gander(?:\.exe)?["']?\s+(?:search|show|blame|how|fix|log|handoff|remember|status|project|sessions|mute)\b`)

// AsksGander reports whether a command's output is history told again, which a
// source leaves out.
func AsksGander(command string) bool {
	return strings.Contains(command, "gander") && asksGander.MatchString(command)
}
