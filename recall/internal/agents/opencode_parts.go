package agents

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"gander/recall/internal/session"
)

// isLately reports whether a session of some time, in milliseconds, may well be going on.
func isLately(millis int64) bool { return time.Since(time.UnixMilli(millis)) < 24*time.Hour }

// attached is what opencode puts into a prompt's text for a file.
var attached = regexp.MustCompile(`(?s)\s*<file name=.*</file>\s*\z|(?m)^\[Attachment unavailable.*?\]$`)

func (t *transcript) opencodeMessage(m message) {
	time := m.time / perSecond
	var typed []string
	for _, part := range m.parts {
		switch kind := part.text("type"); {
		case part == nil:
			t.Skipped++
		case part.flag("synthetic") || part.flag("ignored"):
			t.understood = true
		case kind == "text" && m.role == "user":
			typed = append(typed, unquoted(strings.TrimSpace(attached.ReplaceAllString(part.text("text"), ""))))
		case kind == "text" && m.role == "assistant":
			t.answer(time, part.text("text"))
		case kind == "tool":
			t.opencodeTool(time, part)
		}
	}
	if len(typed) > 0 {
		t.prompt(time, "", strings.Join(typed, "\n"))
	}
}

// unquoted undoes the quotes that `opencode run` puts around an argument with a space in it.
func unquoted(text string) string {
	inner, opens := strings.CutPrefix(text, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || strings.Contains(strings.ReplaceAll(inner, `\"`, ""), `"`) {
		return text
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

var exitNote = regexp.MustCompile(`\n?Exited with code \d+\z`)

func (t *transcript) opencodeTool(time int64, part object) {
	const longestNote = 40
	state, id := part.in("state"), cmp.Or(part.text("callID"), part.text("id"))
	t.call(time, id, cmp.Or(part.text("tool"), part.text("name")), state.get("input"))
	switch metadata := state.in("metadata"); state.text("status") {
	case "completed":
		output, status := cmp.Or(state.text("output"), state.get("content").joined()), exited(metadata.number("exit"))
		if len(metadata.get("exit")) > 0 && !metadata.has("exit") { // it was killed
			status = session.Failed
		}
		t.Result(id, status, strings.TrimSuffix(output, exitNote.FindString(output[max(0, len(output)-longestNote):])))
	case "error":
		complaint, status := cmp.Or(state.text("error"), state.in("error").text("message")), session.Failed
		if hasPrefix(strings.TrimPrefix(complaint, "Error: "), "The user rejected", "The user has specified a rule", "Tool execution aborted") {
			status = session.Refused
		}
		t.Result(id, status, complaint)
	}
}
