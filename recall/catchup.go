package recall

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"gander/recall/history"
	"gander/recall/store"
)

// Effort is how hard CatchUp looks for changes.
type Effort int

const (
	// IfChanged skips a source whose files look the same.
	IfChanged Effort = iota
	// Look asks every source.
	Look
	// Rebuild reads every session again.
	Rebuild
)

// CatchUp makes the index equal to goose's history. It does all that it can,
// and returns what it could not. Whatever is left is tried again next time.
func (m *Memory) CatchUp(ctx context.Context, effort Effort) error {
	m.writing.Lock()
	defer m.writing.Unlock()
	began := m.config.Now()
	var err error
	if !m.Damaged() {
		err = m.catchUp(ctx, effort)
	}
	if m.Damaged() || store.Damaged(err) {
		err = m.startOver()
		if m.damaged.Store(err != nil); err == nil {
			err = m.catchUp(ctx, Look)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.sources {
		err = errors.Join(err, s.err)
	}
	if m.progress, m.failure = (Progress{}), err; err == nil {
		m.checked = began
	}
	return err
}

// catchUp returns failures of gander's own store. Each source keeps its own.
func (m *Memory) catchUp(ctx context.Context, effort Effort) error {
	if !m.loaded {
		if err := m.load(ctx); err != nil {
			return err
		}
	}
	if m.reconsider.Swap(false) || effort == Rebuild {
		m.touchAll()
	}
	lastRows := make([]int64, len(m.sources))
	for i, s := range m.sources {
		listing, err := m.list(ctx, s, effort)
		lastRows[i] = listing.LastRow
		m.mu.Lock()
		s.err = err
		m.mu.Unlock()
	}
	p := m.plan(effort == Rebuild)
	if err := m.apply(ctx, p); err != nil {
		return err
	}
	m.mu.Lock()
	for i, s := range m.sources {
		s.lastRow = lastRows[i]
	}
	m.mu.Unlock()
	if err := m.saveSnapshots(snapshotAfter); err != nil {
		return err
	}
	for _, path := range m.config.Locations.Required {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("cannot read the history that GANDER_GOOSE_* or DEJA_GOOSE_* names: %w", err)
		}
	}
	return nil
}

// plan is what a CatchUp has to do.
type plan struct {
	reads   []read
	deleted []*store.Record // gone from goose, and to be archived
	dropped []history.Key   // these and all others that leave the index
	bans    []store.Ban
}

// read is a session to index.
type read struct {
	head    history.Head
	project string
	earlier *store.Record // to continue from, if any
}

// rows estimates how many messages a read will meet.
func (r read) rows() int64 {
	const bytesPerLine = 1000
	switch {
	case r.head.Legacy:
		return r.head.Cursor.Rows / bytesPerLine
	case r.earlier != nil:
		return max(0, r.head.Cursor.Rows-r.earlier.Cursor.Rows)
	}
	return r.head.Cursor.Rows
}

func (m *Memory) plan(rebuild bool) plan {
	var p plan
	m.mu.RLock()
	excluded := m.excluded
	m.mu.RUnlock()
	for id := range m.pending {
		present, wanted := m.winners(id, &p), []history.Key(nil)
		for _, head := range present {
			project := m.projectOf(head.Dir)
			if head.Ignored || head.Cursor.Rows == 0 || m.Banned(head.Key) || excluded(project, head.Dir) {
				continue
			}
			wanted = append(wanted, head.Key)
			r := m.record(head.Key)
			if rebuild || r != nil && r.Reader != history.Version {
				r = nil
			}
			if (r == nil || r.Head != head || r.Project != project) && m.source(head.Source).listed {
				p.reads = append(p.reads, read{head, project, r})
			}
		}
		for _, r := range m.records[id] {
			s := m.source(r.Source)
			if slices.Contains(wanted, r.Key) || s != nil && !s.listed {
				continue // nothing is dropped on the word of a source that cannot be read
			}
			p.dropped = append(p.dropped, r.Key)
			// goose deletes a session's rows just before the session, or clears them.
			if s != nil && (s.heads[id].Key != r.Key || s.heads[id].Cursor.Rows == 0) && r.Entries > 0 && !m.Banned(r.Key) {
				p.deleted = append(p.deleted, r)
			}
		}
	}
	return p
}

// winners returns the sessions that have an id. A copy that loses to another
// source's is banned, so that it stays out when the user deletes the winner.
func (m *Memory) winners(id string, p *plan) []history.Head {
	var winners []history.Head
	for _, s := range m.sources {
		head, ok := s.heads[id]
		ban := store.Ban{Source: s.Path(), Key: head.Key}
		switch {
		case !ok || m.bans[ban]:
		case slices.ContainsFunc(winners, func(w history.Head) bool { return head.Legacy || w.Key == head.Key }):
			p.bans = append(p.bans, ban)
		default:
			winners = append(winners, head)
		}
	}
	return winners
}

func (m *Memory) apply(ctx context.Context, p plan) error {
	if err := m.ban(p.bans); err != nil {
		return err
	}
	for _, r := range p.deleted {
		entries, err := m.entries(r, true)
		if err == nil {
			err = m.Kept.Archive(r, entries, m.config.Now())
		}
		if err != nil {
			return err
		}
	}
	if err := m.drop(p.dropped); err != nil {
		return err
	}
	unread, err := m.ingest(ctx, p.reads)
	if err != nil {
		return err
	}
	m.pending = map[string]bool{}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, u := range unread {
		m.pending[u.head.ID] = true
		m.source(u.head.Source).err = fmt.Errorf("cannot read session %s in %s: %w", u.head.ID, u.head.Source, u.err)
	}
	return nil
}

func (m *Memory) ban(bans []store.Ban) error {
	if len(bans) == 0 {
		return nil
	}
	if err := m.Kept.AddBans(bans); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, ban := range bans {
		m.bans[ban] = true
	}
	return nil
}

func (m *Memory) drop(keys []history.Key) error {
	if len(keys) == 0 {
		return nil
	}
	if err := m.sessions.Delete(keys); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, key := range keys {
		m.uncatalogue(key)
	}
	return nil
}

// Behind reports whether the index lacks a database's latest rows, and is only
// a short CatchUp from having them.
func (m *Memory) Behind(database *history.Database, lastRow int64) bool {
	s := m.source(database.Path())
	m.mu.RLock()
	defer m.mu.RUnlock()
	return s != nil && s.lastRow != lastRow && !m.checked.IsZero() && m.failure == nil && m.progress.Total < snapshotAfter
}

// Busy reports whether a CatchUp too long to wait for is running, and has
// already indexed the newest sessions.
func (m *Memory) Busy() bool {
	const longJob = 20_000 // rows; about half a second's work
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.progress.rows > longJob && m.progress.Done >= min(firstWave, m.progress.Total/2)
}

// Unsettled reports whether a source changed too lately for the last CatchUp
// to be sure of having seen it all.
func (m *Memory) Unsettled() bool {
	m.writing.Lock()
	defer m.writing.Unlock()
	return slices.ContainsFunc(m.sources, func(s *source) bool { return s.listed && !s.settled })
}
