package goose

import (
	"slices"
	"strings"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/session"
)

// message is one row of a database or one line of a legacy file.
type message struct {
	role      string
	time      int64
	hidden    bool // the user never saw it
	compacted bool // the model no longer sees it
	blocks    []block
	broken    bool // some of its content could not be parsed
}

// metadata reads a message's visibility.
func (m *message) metadata(d *jsonscan.Scanner) error {
	return d.Fields(func(d *jsonscan.Scanner, key []byte) error {
		if d.Next() != jsonscan.Bool {
			return d.Skip()
		}
		var value bool
		err := d.Bool(&value)
		switch string(key) {
		case "userVisible":
			m.hidden = m.hidden || !value
		case "turnContext":
			m.hidden = m.hidden || value
		case "agentVisible":
			m.compacted = !value
		}
		return err
	})
}

// addTo adds the message to a session. First reading and catching up both come
// through here.
func (m *message) addTo(s session.Recorder) {
	if m.hidden {
		return
	}
	if m.broken {
		s.Skipped++
	}
	before, counted := len(s.Entries), false
	for i := 0; i < len(m.blocks); i++ {
		switch b := &m.blocks[i]; b.kind {
		case "text":
			text := b.text
			if i+1 < len(m.blocks) && m.blocks[i+1].kind == "text" {
				text, i = joinTexts(m, i)
			}
			counted = m.addText(s, text) || counted
		case "toolRequest", "frontendToolRequest":
			counted = b.addCall(s, m.time) || counted
		case "toolResponse":
			counted = s.Result(b.id, b.status(), b.text) || counted
		case "image", "redactedThinking", "reasoning", "toolConfirmationRequest", "actionRequired",
			"systemNotification", "contextLengthExceeded", "summarizationRequested", "conversationCompacted":
		default:
			s.Skipped++
		}
	}
	if counted {
		s.Messages++
	}
	if m.compacted && s.Compacted == before {
		s.Compacted = len(s.Entries)
	}
}

// joinTexts joins a run of text blocks and returns the index of its last. An
// answer may be stored a token a block, and those are joined without a break.
func joinTexts(m *message, from int) (string, int) {
	var joined strings.Builder
	i := from
	for ; i < len(m.blocks) && m.blocks[i].kind == "text"; i++ {
		if i > from && (m.role != "assistant" || strings.Contains(strings.TrimSpace(m.blocks[i-1].text), " ")) {
			joined.WriteByte('\n')
		}
		joined.WriteString(m.blocks[i].text)
	}
	return joined.String(), i - 1
}

func (m *message) addText(s session.Recorder, text string) bool {
	kind := session.User
	if m.role == "assistant" {
		kind = session.Assistant
	}
	if !s.Talk(kind, m.time, text) {
		return false
	}
	last := len(s.Entries) - 1
	if text := s.Entries[last].Text; IsHousekeeping(text) || text == "Compaction complete" || text == "Conversation cleared" {
		s.Entries = s.Entries[:last]
		return false
	}
	return true
}

func (b *block) addCall(s session.Recorder, time int64) bool {
	c := &b.call
	tool := c.name
	if i := strings.LastIndex(tool, "__"); i >= 0 {
		tool = tool[i+2:]
	}
	switch {
	case c.name == "" || c.recallsHistory():
		return false // and its result will find no call
	case tool == "shell" && c.command != "":
		s.Command(time, b.id, c.command)
	case c.path != "" && writes(tool, c.command):
		s.Edit(time, b.id, c.path, c.written)
	default:
		parts := slices.DeleteFunc(append([]string{tool, c.command, c.path, c.written}, c.rest...), func(s string) bool { return s == "" })
		s.Tool(time, b.id, strings.Join(parts, " "))
	}
	return true
}

// recallsHistory reports whether a call's result is history told again.
func (c *call) recallsHistory() bool {
	return strings.HasPrefix(c.name, "gander__") || strings.Contains(c.name, "chatrecall") || strings.HasPrefix(c.name, "deja__") ||
		strings.HasSuffix(c.name, "load_skill") || session.AsksGander(c.command)
}

// writes reports whether a tool, with its command argument, changes a file.
func writes(tool, command string) bool {
	switch tool {
	case "write", "edit", "write_file", "edit_file":
		return true
	}
	return tool == "text_editor" && command != "view"
}

// status is a result's outcome. goose passes on the reason of one of gander's
// hooks as "Tool call denied by policy hook `NAME`: REASON".
func (b *block) status() session.Status {
	if !b.failed {
		return session.Passed
	}
	if line, _, _ := strings.Cut(b.text, "\n"); strings.Contains(line, "`: "+session.RefusalTag) {
		return session.Refused
	}
	return session.Failed
}
