// Package recall is gander's memory: it follows goose's history, and answers
// questions about it.
//
// Data flows one way: goose's rows → sessions → the store and the index → hits
// → text. CatchUp is the only way in, and is idempotent: the first indexing is
// a CatchUp from nothing. Queries never wait for it, and check each session
// against goose's store before quoting it, so they cannot be stale.
//
// The package opens no socket and writes none of goose's files.
package recall

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
)

// Config says where a Memory reads and writes.
type Config struct {
	Dir       string // gander's data folder
	Home      string
	Locations history.Locations
	// LiveDatabase is the store that running gooses write to.
	LiveDatabase string
	Log          *slog.Logger
	Now          func() time.Time
}

// Memory is safe for concurrent use.
type Memory struct {
	config Config
	// Kept is the lasting store, whose journal the daemon writes.
	Kept *store.Kept

	// writing is held for a CatchUp and for any other change to the sessions.
	// It guards the fields of sources that are not marked otherwise, and these.
	writing  sync.Mutex
	sources  []*source
	pending  map[string]bool   // ids that may differ from their sources
	projects map[string]string // by folder
	unsaved  map[string]int    // documents that a project's snapshot lacks
	loaded   bool

	live    []*history.Database // where to look for a running session
	damaged atomic.Bool         // a read found the sessions file corrupt
	// reconsider asks the next CatchUp to look at every session again.
	reconsider atomic.Bool

	// mu guards what queries read. Only the holder of writing changes it.
	mu        sync.RWMutex
	sessions  *store.Sessions
	records   map[string][]*store.Record // by id; a Record never changes
	revisions map[uint64]*store.Record
	shards    map[string]index.Shard // by project
	bans      map[store.Ban]bool
	notes     []store.Note
	excluded  func(project, dir string) bool
	progress  Progress
	checked   time.Time
	failure   error

	endings endings
}

// Open opens the store. Nothing can be recalled until the first CatchUp has begun.
func Open(config Config) (*Memory, error) {
	if err := store.CheckVersion(config.Dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return nil, err
	}
	kept, repaired, err := store.OpenKept(config.Dir)
	if err != nil {
		return nil, err
	}
	if repaired {
		config.Log.Error("the store was damaged; notes and the forget list were restored from their spare copy")
	}
	m := &Memory{
		config: config, Kept: kept, pending: map[string]bool{}, bans: map[store.Ban]bool{},
		excluded: func(string, string) bool { return false },
	}
	m.openSources()
	bans, err1 := kept.Bans()
	notes, err2 := kept.Notes()
	if err = errors.Join(err1, err2); err == nil {
		if err = m.openSessions(); store.Damaged(err) {
			err = m.startOver()
		}
	}
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	for _, ban := range bans {
		m.bans[ban] = true
	}
	m.notes = notes
	return m, nil
}

func (m *Memory) openSources() {
	live := history.NewDatabase(m.config.LiveDatabase)
	m.live = []*history.Database{live}
	for i, s := range m.config.Locations.Sources() {
		if s.Path() == live.Path() {
			s = live
		} else if database, ok := s.(*history.Database); ok && i == 0 {
			m.live = append(m.live, database) // an override
		}
		m.sources = append(m.sources, &source{Source: s, heads: map[string]history.Head{}})
	}
}

func (m *Memory) openSessions() error {
	sessions, err := store.OpenSessions(m.config.Dir)
	if err != nil {
		return err
	}
	records, err := sessions.Records()
	if err != nil {
		return errors.Join(err, sessions.Close())
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sessions, m.loaded = sessions, false
	m.records, m.revisions = map[string][]*store.Record{}, map[uint64]*store.Record{}
	m.shards, m.projects, m.unsaved = map[string]index.Shard{}, map[string]string{}, map[string]int{}
	for i := range records {
		r := &records[i]
		m.catalogue(r)
		m.pending[r.ID], m.projects[r.Dir] = true, r.Project
	}
	return nil
}

// startOver replaces a damaged sessions file with an empty one.
func (m *Memory) startOver() error {
	m.config.Log.Error("the index is damaged, and will be rebuilt")
	if m.sessions != nil {
		_ = m.sessions.Close() // it is about to be deleted
	}
	if err := errors.Join(store.RemoveSessions(m.config.Dir), os.RemoveAll(m.snapshotDir())); err != nil {
		return fmt.Errorf("removing the damaged index: %w", err)
	}
	m.touchAll()
	return m.openSessions()
}

// Close waits for a CatchUp to end, and closes every file.
func (m *Memory) Close() error {
	m.writing.Lock()
	defer m.writing.Unlock()
	errs := []error{m.Kept.Close(), m.live[0].Close()}
	for _, s := range m.sources {
		errs = append(errs, s.Close())
	}
	if m.sessions != nil {
		errs = append(errs, m.sessions.Close())
	}
	return errors.Join(errs...)
}

// Exclude says which projects and folders to keep out. Queries obey at once,
// a CatchUp reads no more of them, and EraseExcluded removes what was stored.
func (m *Memory) Exclude(excluded func(project, dir string) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.excluded = excluded
	m.reconsider.Store(true)
}

// Live looks up a running session in goose's store.
func (m *Memory) Live(id string) (*history.Database, history.Live, error) {
	for _, database := range m.live {
		if live, found, err := database.Live(id); found || err != nil {
			return database, live, err
		}
	}
	return nil, history.Live{Key: history.Key{ID: id}}, nil
}

// Damaged reports whether a read has found the store corrupt since the last CatchUp.
func (m *Memory) Damaged() bool { return m.damaged.Load() }

// entries reads a stored session, and notes any damage for the next CatchUp.
func (m *Memory) entries(r *store.Record, outputs bool) ([]history.Entry, error) {
	m.mu.RLock()
	sessions := m.sessions
	m.mu.RUnlock()
	entries, err := sessions.Entries(r, outputs)
	if store.Damaged(err) {
		m.damaged.Store(true)
	}
	return entries, err
}
