// Package session is the one model of a conversation with a coding agent, and
// the interface of the sources that yield it. It knows no agent's format.
//
// A Session is where it came from, and then its entries: what was asked, what
// was done and what was said. They fall into Turns. Every entry is added by a
// Recorder, so it is already redacted and bounded, and holds nothing that gander
// itself put before the model.
package session

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Version changes whenever the same history would be read into other entries,
// as when redaction learns a pattern. Sessions of another version are read again.
const Version = 6

// Key identifies a session. An agent may reuse ids, so the creation time is
// part of it.
type Key struct {
	ID      string `json:"id"`
	Created int64  `json:"created"`
}

// StoreTag starts the ending that tells an id from the same id in another of the
// agent's stores.
const StoreTag = "~"

// Untagged is the key that a copy of the session has in the agent's usual store.
func (k Key) Untagged() Key {
	k.ID, _, _ = strings.Cut(k.ID, StoreTag)
	return k
}

// Ref names the session even after its id is reused.
func (k Key) Ref() string {
	return fmt.Sprintf("%s@%s", k.ID, time.Unix(k.Created, 0).UTC().Format("20060102T150405"))
}

// Origin is where a session came from. Its values are stored.
type Origin struct {
	Agent  string // the program that held the conversation
	Format string // which of that agent's formats it is in
	Path   string // of the Source, which it identifies
}

// Cursor says how much of a session there is. Only its source knows what it
// means. To everything else, equal cursors mean equal contents.
type Cursor string

// Head is what a source knows of a session without reading its messages. A
// session is read again when any of it changes.
type Head struct {
	Key
	Origin Origin
	Title  string // from CleanTitle
	Dir    string // where it runs now
	Cursor Cursor
	// Size is about how many messages it has, and 0 only if it has none.
	Size int64
	// Recency is greater for the sessions of a source that were used later.
	Recency int64
	// UniqueID says that the id will never be given to another session. A
	// session with that id in another source is then the same one, whatever its
	// creation time.
	UniqueID bool
	// Ignored marks a session that no person held, such as a subagent's.
	Ignored bool
	// Archived marks one that the person has put away, but not deleted.
	Archived bool
}

// Tally counts what reading a session met.
type Tally struct {
	Messages  int // those that added something
	Skipped   int // messages, and parts of them, that could not be understood
	Cut       int // texts that were over a limit
	Compacted int // leading entries that the agent no longer sends to the model
}

// Session is a conversation, as far as its Cursor.
type Session struct {
	Head
	Tally
	Entries []Entry
	// Unchanged is how many leading entries the last Read left as they were.
	Unchanged int
	// Sightings are the folders that prompts were given in, where the agent noted
	// that among what the last Read met.
	Sightings []Sighting
}

// Drop takes some leading entries out of a session that has just been read from its start.
func (s *Session) Drop(entries int) {
	s.Entries, s.Messages = s.Entries[entries:], max(0, s.Messages-entries)
	s.Sightings = slices.DeleteFunc(s.Sightings, func(at Sighting) bool { return at.Entry < entries })
	for i := range s.Sightings {
		s.Sightings[i].Entry -= entries
	}
}

// Sighting says in which folder an entry, a prompt, was given.
type Sighting struct {
	Entry int
	Dir   string
}

// Record is a session as gander lists it: all but its entries. It never changes.
//
// A session that has moved between folders has a record for each stay. The last has
// the session's key, and the others are parts.
type Record struct {
	Head
	Tally
	// Revision is drawn at random each time it is stored. The index names it.
	Revision int64
	// Reader is the Version that read it.
	Reader int
	Shelf
	// Part marks a record whose key is its own. Began is then the session's creation time.
	Part  bool
	Began int64
	// Root is where its project was at the time. Its Shelf says which that is now.
	Root           string
	Subject        string // the title, or else the start of the first prompt
	Entries        int
	Started, Ended int64
}

// Whole is the key that the agent knows the session by.
func (r *Record) Whole() Key {
	if r.Part {
		return Key{r.ID, r.Began}
	}
	return r.Key
}

// Place stands for a repository or a plain folder, wherever that is moved.
type Place int64

// Shelf is the places that a session is found from: the one it ran in and, if that
// is only a folder above it, the one repository that it worked on.
type Shelf struct{ Place, Worked Place }
