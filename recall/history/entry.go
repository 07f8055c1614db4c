package history

import (
	"gander/recall/internal/goose"
	"gander/recall/internal/session"
)

// Key identifies a session. goose reuses ids, so the creation time is part of it.
type Key struct {
	ID      string `json:"id"`
	Created int64  `json:"created"`
}

// Ref names the session even after its id is reused.
func (k Key) Ref() string { return session.Key(k).Ref() }

// Cursor says how much of a session was read. Equal cursors mean equal rows.
// That of a source other than goose's is all in Stamp.
type Cursor struct {
	Rows  int64  // the number of rows, or a file's size
	Last  int64  // the last row's id, or a file's modification time
	Stamp string // tells that row from another store's row of the same id
}

// CursorOf is the inverse of Model.
func CursorOf(cursor session.Cursor) Cursor {
	if c, ok := goose.ParseCursor(cursor); ok {
		return Cursor(c)
	}
	return Cursor{Stamp: string(cursor)}
}

// Model is the cursor as its source wrote it.
func (c Cursor) Model() session.Cursor {
	if c.Rows == 0 && c.Last == 0 && c.Stamp != "" {
		return session.Cursor(c.Stamp)
	}
	return goose.Cursor(c).Encode()
}

// Kind says what an Entry records.
type Kind uint8

// The kinds of entry.
const (
	User      = Kind(session.User)      // Text is what the user wrote
	Assistant = Kind(session.Assistant) // Text is what the model answered
	Command   = Kind(session.Command)   // Text is a shell command
	Edit      = Kind(session.Edit)      // Text is the path written to, and Output the start of the new text
	Tool      = Kind(session.Tool)      // Text is any other tool's name and arguments
)

func (k Kind) String() string { return session.Kind(k).String() }

// Talk reports whether the entry is conversation rather than work.
func (k Kind) Talk() bool { return session.Kind(k).Talk() }

// Status is the outcome of a tool call.
type Status uint8

// The outcomes.
const (
	Pending = Status(session.Pending)
	Passed  = Status(session.Passed)
	Failed  = Status(session.Failed)
	Refused = Status(session.Refused) // by one of gander's hooks, so it never ran
)

func (s Status) String() string { return session.Status(s).String() }

// Entry is one thing said, or one tool call together with its result.
type Entry struct {
	Kind   Kind
	Status Status
	Time   int64
	Text   string
	Output string
	Call   string // the id of a call that still awaits its result
}

// EntriesOf is the inverse of ModelEntries.
func EntriesOf(entries []session.Entry) (all []Entry) {
	for _, e := range entries {
		all = append(all, Entry{Kind(e.Kind), Status(e.Status), e.Time, e.Text, e.Output, e.Call})
	}
	return all
}

// ModelEntries converts entries to the model's.
func ModelEntries(entries []Entry) (all []session.Entry) {
	for _, e := range entries {
		all = append(all, session.Entry{Kind: session.Kind(e.Kind), Status: session.Status(e.Status), Time: e.Time, Text: e.Text, Output: e.Output, Call: e.Call})
	}
	return all
}
