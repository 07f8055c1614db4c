package history

import (
	"slices"
	"strings"

	"gander/recall/history/jsonscan"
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

// pendingWindow is how far back a result looks for its call.
const pendingWindow = 256

// add folds a message into the session. First reading and catching up both
// come through here, and the session holds all the state there is.
func (s *Session) add(m *message) {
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
			counted = s.addText(m, text) || counted
		case "toolRequest", "frontendToolRequest":
			counted = s.addCall(m.time, b) || counted
		case "toolResponse":
			counted = s.addResult(b) || counted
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

func (s *Session) addText(m *message, text string) bool {
	kind := User
	if m.role == "assistant" {
		kind = Assistant
	}
	text = s.clean(text, maxTalk)
	if text == "" || IsHousekeeping(text) || text == "Compaction complete" || text == "Conversation cleared" {
		return false
	}
	s.Entries = append(s.Entries, Entry{Kind: kind, Status: Passed, Time: m.time, Text: text})
	return true
}

// IsHousekeeping reports whether a prompt is a command that goose answers
// itself. It then reads neither of its files, and fires no Stop.
func IsHousekeeping(command string) bool {
	return command == "/compact" || command == "/summarize" || command == "/clear"
}

func (s *Session) addCall(time int64, b *block) bool {
	c := &b.call
	tool := c.name
	if i := strings.LastIndex(tool, "__"); i >= 0 {
		tool = tool[i+2:]
	}
	if c.name == "" || recallsHistory(c) {
		return false // and its result will find no call
	}
	entry := Entry{Kind: Tool, Time: time, Call: b.id}
	switch {
	case tool == "shell" && c.command != "":
		entry.Kind, entry.Text = Command, s.clean(c.command, maxCommand)
	case c.path != "" && writes(tool, c.command):
		entry.Kind, entry.Text, entry.Output = Edit, s.clean(c.path, maxCommand), s.clean(c.written, maxWritten)
	default:
		parts := slices.DeleteFunc(append([]string{tool, c.command, c.path, c.written}, c.rest...), func(s string) bool { return s == "" })
		entry.Text = s.clean(strings.Join(parts, " "), maxArguments)
	}
	s.Entries = append(s.Entries, entry)
	return true
}

// writes reports whether a tool, with its command argument, changes a file.
func writes(tool, command string) bool {
	switch tool {
	case "write", "edit", "write_file", "edit_file":
		return true
	}
	return tool == "text_editor" && command != "view"
}

func (s *Session) addResult(b *block) bool {
	for i := len(s.Entries) - 1; i >= max(0, len(s.Entries)-pendingWindow); i-- {
		entry := &s.Entries[i]
		if entry.Status != Pending || entry.Call != b.id {
			continue
		}
		s.Unchanged = min(s.Unchanged, i)
		entry.Call, entry.Status = "", Passed
		switch {
		case b.failed && isRefusal(b.text):
			entry.Status = Refused // the text is gander's own
		case b.failed:
			entry.Status, entry.Output = Failed, s.cleanFailure(b.text)
		case entry.Kind != Edit:
			entry.Output = s.clean(b.text, maxOutput)
		}
		return true
	}
	return false
}
