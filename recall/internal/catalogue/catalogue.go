// Package catalogue is every session that gander holds: its record, its stored
// entries, and its place in its project's index.
//
// It keeps those three in step. A session is stored before a query can see it,
// and is checked against its source before it is quoted, so no answer is stale.
// Queries never wait for the disk's writes. Changes come from package ingest.
package catalogue

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Config says what a Catalogue is kept in, and made from.
type Config struct {
	Dir      string // gander's data folder
	UserData *storage.UserData
	Places   *places.Map
	Sources  *session.Sources
	Log      *slog.Logger
	Now      func() time.Time
}

// Catalogue is safe for concurrent use.
type Catalogue struct {
	config  Config
	damaged atomic.Bool // a read found the sessions file corrupt

	muting    sync.Mutex // held while muted is read anew
	muted     atomic.Pointer[[]session.Key]
	agents    atomic.Pointer[[]string] // those that are read, besides goose
	owesScrub atomic.Bool              // erased text may still be in some file

	// changing is held from a change's start to its end, while it writes and merges.
	changing sync.Mutex

	// mu is held only to read or set these. Setting file or contents needs changing too.
	mu       sync.RWMutex
	file     *storage.Sessions
	contents contents
	bans     map[storage.Ban]bool
	excluded Exclusion
	doubts   Doubts
}

// Open opens the sessions file, or a new one if that is damaged. Nothing is in
// the index until LoadSnapshots.
func Open(config Config) (*Catalogue, error) {
	bans, err1 := config.UserData.Bans()
	owed, err2 := config.UserData.OwesScrub()
	err := errors.Join(err1, err2)
	if err == nil && owed { // nothing says which of them still have what was erased
		err = os.RemoveAll(filepath.Join(config.Dir, snapshotFolder))
	}
	if err != nil {
		return nil, err
	}
	c := &Catalogue{config: config, bans: map[storage.Ban]bool{}, excluded: func(string, string) bool { return false }}
	c.owesScrub.Store(owed)
	c.noteBans(bans)
	if err := c.readMutes(); err != nil {
		return nil, err
	}
	if err = c.openFile(); storage.Damaged(err) {
		err = c.StartOver()
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Catalogue) openFile() error {
	file, err := storage.OpenSessions(c.config.Dir)
	if err != nil {
		return err
	}
	records, err := file.Records()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	c.config.Places.Survey().Adopt(records)
	for i := range records {
		if r := &records[i]; r.Reader != session.Version { // it is about to be read again, and may hold secrets until then
			r.Subject = session.CleanTitle(r.Subject)
			c.owesScrub.Store(true)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.file, c.contents = file, newContents(records)
	return nil
}

// Damaged reports whether a read has found the sessions file corrupt.
func (c *Catalogue) Damaged() bool { return c.damaged.Load() }

// StartOver replaces a damaged sessions file with an empty one.
func (c *Catalogue) StartOver() (err error) {
	c.changing.Lock()
	defer c.changing.Unlock()
	defer func() { c.damaged.Store(err != nil) }()
	c.config.Log.Error("the index is damaged, and will be rebuilt")
	if c.file != nil {
		_ = c.file.Close() // it is about to be deleted
	}
	if err := Remove(c.config.Dir); err != nil {
		return fmt.Errorf("removing the damaged index: %w", err)
	}
	return c.openFile()
}

// Remove deletes the files of a Catalogue that nobody has open.
func Remove(dir string) error {
	return errors.Join(storage.RemoveSessions(dir), os.RemoveAll(filepath.Join(dir, snapshotFolder)))
}

// Close closes the sessions file.
func (c *Catalogue) Close() error {
	c.changing.Lock()
	defer c.changing.Unlock()
	return c.file.Close()
}
