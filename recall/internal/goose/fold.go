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
	hidden    bool   // the user never saw it
	compacted bool   // the model no longer sees it
	context   bool   // it is a turn context
	dir       string // the folder that it names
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
			m.hidden, m.context = m.hidden || value, value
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
		s.Sight(m.dir)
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
			counted = b.call.AddTo(s, m.time, b.id) || counted
		case "toolResponse":
			counted = s.Result(b.id, b.status(), b.text) || counted
		case "image", "document", "error", "redactedThinking", "reasoning", "toolConfirmationRequest", "actionRequired",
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
	// A report of goose's own goes, with the command that asked for it.
	if asked := last - 1; m.role == "assistant" && m.compacted && asked >= 0 && s.Entries[asked].Kind == session.User && AsksGoose(s.Entries[asked].Text) {
		s.Entries, s.Messages = s.Entries[:asked], s.Messages-1
		s.Unchanged, s.Compacted = min(s.Unchanged, asked), min(s.Compacted, asked)
		return false
	}
	return true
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

// summarises reports whether the message is goose's word to the model that what
// came before has been compacted.
func (m *message) summarises() bool { return m.role == "assistant" && m.hidden && !m.compacted }

// shellLog keeps out the commands that `goose term` logs. They were typed in any folder, and
// nothing says which. Like a compacted prompt, each is the user's and hidden from the model,
// but it is never answered.
type shellLog struct{ held *message }

func (l *shellLog) add(m *message, s session.Recorder) {
	if l.held != nil && (m.role == "assistant" || m.context) {
		l.held.addTo(s)
	}
	if l.held = nil; m.role == "assistant" || m.hidden || !m.compacted || len(m.blocks) == 0 || m.blocks[0].kind != "text" {
		m.addTo(s)
		return
	}
	held := *m
	held.blocks = slices.Clone(m.blocks) // the reader uses its own again
	for i := range held.blocks {
		held.blocks[i].text = strings.Clone(held.blocks[i].text)
	}
	l.held = &held
}
