package session

import (
	"context"
	"slices"
	"sync"
)

// Source is one place that holds sessions. It only ever reads, and a message
// that it cannot understand costs only itself.
//
// One goroutine lists. Read and Holds are called from several at once.
type Source interface {
	// Origin is that of all its sessions.
	Origin() Origin
	// Stamp changes when its files do, and costs no read of them.
	Stamp() Stamp
	// List returns at least what changed since the last call. With everything it
	// returns all. A source that does not exist is complete and empty.
	List(ctx context.Context, everything bool) (Listing, error)
	// Read brings earlier, which may be nil, up to head. It may go on from
	// earlier's cursor, or read it all again if the past has been rewritten.
	Read(ctx context.Context, head Head, earlier *Session) (*Session, error)
	// Holds reports whether what was read up to a cursor is still there. It is
	// asked before each quotation, so it must be quick.
	Holds(key Key, read Cursor) bool
	// Close lets go of its files until it is next used.
	Close() error
}

// Partial is a Source whose heads may lack a title, and have the folder that a session
// began in. Read gives the session its own.
type Partial interface{ Partial() }

// Expiring is a Source whose agent may delete old sessions by itself. gander then keeps its copy.
type Expiring interface{ Expires() bool }

// Stamp summarises the state of files, from their metadata alone.
type Stamp struct{ Size, Modified int64 }

// Listing is a source's sessions: all of them, or only those that changed.
type Listing struct {
	Heads    []Head
	Complete bool
	// Position changes whenever the source gains a message. It may be left at 0.
	Position int64
}

// Sources are in order of precedence: where two hold one session, the first wins.
// The list only grows, and is safe for concurrent use.
type Sources struct {
	mu  sync.RWMutex
	all []Source
}

// NewSources returns a list that starts with some.
func NewSources(first ...Source) *Sources { return &Sources{all: first} }

// Add puts a source last.
func (s *Sources) Add(source Source) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.all = append(s.all, source)
}

// All returns those there are now.
func (s *Sources) All() []Source {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clip(s.all)
}

// Of returns the source of an origin, or nil.
func (s *Sources) Of(origin Origin) Source {
	for _, source := range s.All() {
		if source.Origin() == origin {
			return source
		}
	}
	return nil
}
