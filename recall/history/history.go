// Package history is what the rest of gander knows of goose's store: where it
// is, what a running session has written to it, and the marks of gander's own
// text in it.
//
// It only ever reads, and what it returns is already redacted and bounded. The
// work is done by recall/internal/goose, on the model in recall/internal/session.
// The functions named Model and …Of convert to and from that model, for the
// packages of recall.
package history

import (
	"gander/recall/internal/dsn"
	"gander/recall/internal/goose"
	"gander/recall/internal/session"
)

// Markers of gander's own text, which must never be indexed again.
const (
	BlockStart   = session.BlockStart
	BlockEnd     = session.BlockEnd
	BlockHeading = session.BlockHeading
	HandoffStart = session.HandoffStart
	HandoffEnd   = session.HandoffEnd
	RefusalTag   = session.RefusalTag
)

// Clean redacts text, and cuts it to about limit bytes.
func Clean(text string, limit int) string { return session.Clean(text, limit) }

// CleanCommand returns a command as its entry would hold it.
func CleanCommand(command string) string { return goose.CleanCommand(command) }

// LooksLikeError reports whether a line of output is worded as an error.
func LooksLikeError(line string) bool { return session.LooksLikeError(line) }

// IsHousekeeping reports whether a prompt is a command that goose answers
// itself. It then reads neither of its files, and fires no Stop.
func IsHousekeeping(command string) bool { return goose.IsHousekeeping(command) }

// AsksGoose reports whether a prompt asks for one of goose's own reports. A goose
// that has the report asks no model, and fires no Stop.
func AsksGoose(prompt string) bool { return goose.AsksGoose(prompt) }

// DSN builds a SQLite address that is safe for any path.
func DSN(path, query string) string { return dsn.Of(path, query) }

// Locations are the places to read, the one that goose writes to first.
type Locations struct {
	Databases []string
	Folders   []string // of legacy files
	// Required are the paths that the user named, which ought to exist.
	Required []string
}

// Locate finds goose's history from the path variables.
func Locate(getenv func(string) string) Locations { return Locations(goose.Locate(getenv)) }

// LiveDatabase is the store that a goose with these variables writes to. The
// overrides do not move it.
func LiveDatabase(getenv func(string) string) string { return goose.LiveDatabase(getenv) }
