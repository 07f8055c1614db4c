// Package history finds goose's history and reads it into sessions.
//
// It only ever reads. What it returns is already redacted and bounded, and
// holds nothing that gander itself put before the model. A row or line that
// cannot be understood costs only itself, and is counted.
package history

import (
	"context"
	"fmt"
	"time"
)

// Key identifies a session. goose reuses ids, so the creation time is part of it.
type Key struct {
	ID      string `json:"id"`
	Created int64  `json:"created"`
}

// Ref names the session even after its id is reused.
func (k Key) Ref() string {
	return fmt.Sprintf("%s@%s", k.ID, time.Unix(k.Created, 0).UTC().Format("20060102T150405"))
}

// Cursor says how much of a session was read. Equal cursors mean equal rows.
type Cursor struct {
	Rows  int64  // the number of rows, or a file's size
	Last  int64  // the last row's id, or a file's modification time
	Stamp string // tells that row from another store's row of the same id
}

// Head is what a source knows of a session without reading its messages.
type Head struct {
	Key
	Source string // the database, or the folder of legacy files
	Title  string
	Dir    string
	Cursor Cursor
	Legacy bool
	// Ignored marks a session that no person held: hidden, scheduled or a subagent's.
	Ignored bool
}

// Kind says what an Entry records.
type Kind uint8

// The values are stored.
const (
	User      Kind = iota // Text is what the user wrote
	Assistant             // Text is what the model answered
	Command               // Text is a shell command
	Edit                  // Text is the path written to, and Output the start of the new text
	Tool                  // Text is any other tool's name and arguments
)

func (k Kind) String() string {
	return [...]string{"user", "assistant", "command", "edit", "tool"}[min(k, Tool)]
}

// Talk reports whether the entry is conversation rather than work.
func (k Kind) Talk() bool { return k <= Assistant }

// Status is the outcome of a tool call.
type Status uint8

// The values are stored.
const (
	Pending Status = iota
	Passed
	Failed
	Refused // by one of gander's hooks, so it never ran
)

func (s Status) String() string {
	return [...]string{"unfinished", "ok", "failed", "refused"}[min(s, Refused)]
}

// Entry is one thing said, or one tool call together with its result.
type Entry struct {
	Kind   Kind
	Status Status
	Time   int64
	Text   string
	Output string
	Call   string // the id of a call that still awaits its result
}

// Tally counts what reading a session met.
type Tally struct {
	Messages  int // rows that added something
	Skipped   int // rows, lines and blocks that could not be understood
	Cut       int // texts that were over a limit
	Compacted int // leading entries that goose no longer sends to the model
}

// Session is a conversation, as far as its Cursor.
type Session struct {
	Head
	Tally
	Entries []Entry
	// Unchanged is how many leading entries the last Read left as they were.
	Unchanged int
}

// Listing is a source's sessions: all of them, or only those that changed.
type Listing struct {
	Heads    []Head
	Complete bool
	LastRow  int64 // a database's newest row
}

// Source is one place that holds sessions.
type Source interface {
	Path() string
	// List returns at least what changed since the last call. With audit it
	// returns everything. A source that does not exist is complete and empty.
	List(ctx context.Context, audit bool) (Listing, error)
	// Read brings earlier, which may be nil, up to head.
	Read(ctx context.Context, head Head, earlier *Session) (*Session, error)
	// Holds reports whether what was read as head is still there.
	Holds(head Head) bool
	// Stamp changes when the source's files do.
	Stamp() Stamp
	Close() error
}

// Stamp summarises the state of files, from their metadata alone.
type Stamp struct{ Size, Modified int64 }

// unixSeconds accepts the milliseconds that some versions of goose wrote.
func unixSeconds(t int64) int64 {
	const year5138 = 1e11
	for t > year5138 {
		t /= 1000
	}
	return t
}

// Version changes whenever the same rows would be read into other entries, as
// when redaction learns a pattern. Sessions of another version are read again.
const Version = 2
