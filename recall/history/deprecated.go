package history

import (
	"context"

	"gander/recall/internal/goose"
	"gander/recall/internal/session"
)

// Version was that of the reader in the first release.
//
// Deprecated: a released constant cannot change, so this one no longer follows the reader.
const Version = 2

// Head is what a source knows of a session without reading its messages.
//
// Deprecated: it describes only goose's sessions. Ask a recall.Memory.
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

// HeadOf is the inverse of Model.
//
// Deprecated: it serves only Head.
func HeadOf(h session.Head) Head {
	return Head{Key(h.Key), h.Origin.Path, h.Title, h.Dir, CursorOf(h.Cursor), h.Origin.Format == goose.LegacyFormat, h.Ignored}
}

// Model converts the head to the model's.
func (h Head) Model() session.Head {
	origin := session.Origin{Agent: goose.Agent, Format: goose.DatabaseFormat, Path: h.Source}
	if h.Legacy {
		origin.Format = goose.LegacyFormat
	}
	return session.Head{
		Key: session.Key(h.Key), Origin: origin, Title: h.Title, Dir: h.Dir, Cursor: h.Cursor.Model(),
		Size: h.Cursor.Rows, Recency: h.Cursor.Last, UniqueID: h.Legacy, Ignored: h.Ignored,
	}
}

// Tally counts what reading a session met.
//
// Deprecated: use recall.Status.
type Tally struct {
	Messages  int // rows that added something
	Skipped   int // rows, lines and blocks that could not be understood
	Cut       int // texts that were over a limit
	Compacted int // leading entries that goose no longer sends to the model
}

// Session is a conversation, as far as its Cursor.
//
// Deprecated: use recall.Transcript.
type Session struct {
	Head
	Tally
	Entries []Entry
	// Unchanged is how many leading entries the last Read left as they were.
	Unchanged int
}

// Listing is a source's sessions: all of them, or only those that changed.
//
// Deprecated: it serves only Source.
type Listing struct {
	Heads    []Head
	Complete bool
	LastRow  int64 // a database's newest row
}

// Stamp summarises the state of files, from their metadata alone.
//
// Deprecated: it serves only Source.
type Stamp struct{ Size, Modified int64 }

// Source is one place that holds goose's sessions.
//
// Deprecated: a recall.Memory reads every source.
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

// Sources returns the locations in order of precedence: where two hold one
// session, the first wins.
//
// Deprecated: a recall.Memory reads every source.
func (l Locations) Sources() (all []Source) {
	for _, s := range goose.Locations(l).Sources() {
		if database, ok := s.(*goose.Database); ok {
			all = append(all, DatabaseOf(database))
		} else {
			all = append(all, source{s})
		}
	}
	return all
}

// source is a session.Source as a Source.
type source struct{ model session.Source }

// Path is the database file, or the folder.
func (s source) Path() string { return s.model.Origin().Path }

// Close lets go of the files until they are next used.
func (s source) Close() error { return s.model.Close() }

func (s source) Stamp() Stamp { return Stamp(s.model.Stamp()) }

func (s source) Holds(head Head) bool {
	return s.model.Holds(session.Key(head.Key), head.Cursor.Model())
}

func (s source) List(ctx context.Context, audit bool) (Listing, error) {
	listed, err := s.model.List(ctx, audit)
	listing := Listing{Complete: listed.Complete, LastRow: listed.Position}
	for _, head := range listed.Heads {
		listing.Heads = append(listing.Heads, HeadOf(head))
	}
	return listing, err
}

func (s source) Read(ctx context.Context, head Head, earlier *Session) (*Session, error) {
	var from *session.Session
	if earlier != nil {
		from = &session.Session{Head: earlier.Model(), Tally: session.Tally(earlier.Tally), Entries: ModelEntries(earlier.Entries)}
	}
	read, err := s.model.Read(ctx, head.Model(), from)
	if read == nil {
		return nil, err
	}
	result := &Session{}
	if read == from {
		result = earlier // it is brought up to date in place
	}
	*result = Session{HeadOf(read.Head), Tally(read.Tally), EntriesOf(read.Entries), read.Unchanged}
	return result, err
}
