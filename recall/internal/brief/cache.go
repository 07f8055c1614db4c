package brief

import (
	"slices"
	"sync"

	"gander/recall/internal/checkout"
	"gander/recall/internal/storage"
)

// Basis is all that a folder's brief is made from.
type Basis struct {
	Budget   int
	Hour     int64
	Checkout checkout.State
	Notes    []storage.Note
	Sessions []Seen
}

// Seen is one of the latest sessions, and whether it is to be left out.
type Seen struct {
	Revision uint64
	Untold   bool
}

func (b Basis) equal(other Basis) bool {
	return b.Budget == other.Budget && b.Hour == other.Hour && b.Checkout == other.Checkout && slices.Equal(b.Notes, other.Notes) && slices.Equal(b.Sessions, other.Sessions)
}

// Cache holds the last brief of each folder, so that a first prompt finds what its session's
// start has written. The zero Cache is empty, and safe for concurrent use.
type Cache struct {
	mu     sync.Mutex
	briefs map[string]written
}

type written struct {
	basis Basis
	lines []Line
}

// Get returns a folder's brief, if that had the same basis.
func (c *Cache) Get(dir string, basis Basis) (lines []Line, known bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last, known := c.briefs[dir]
	return last.lines, known && last.basis.equal(basis)
}

// Put keeps a folder's brief.
func (c *Cache) Put(dir string, basis Basis, lines []Line) {
	const most = 64
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.briefs == nil || len(c.briefs) == most {
		c.briefs = map[string]written{}
	}
	c.briefs[dir] = written{basis, lines}
}
