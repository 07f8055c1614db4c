package recall

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sourcegraph/conc"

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
		m.damaged.Store(err != nil)
		if err == nil {
			err = m.catchUp(ctx, Look)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, s := range m.sources {
		err = errors.Join(err, s.err)
	}
	m.progress, m.failure = Progress{}, err
	if err == nil {
		m.checked = began
	}
	return err
}

// catchUp returns failures of gander's own store. Each source keeps its own.
func (m *Memory) catchUp(ctx context.Context, effort Effort) error {
	var loading conc.WaitGroup // beside the listing, with which it shares nothing
	var loadErr error
	if !m.loaded {
		loading.Go(func() { loadErr = m.load(ctx) })
	}
	defer loading.Wait()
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
	loading.Wait()
	if loadErr != nil {
		return loadErr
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
	if err := m.saveSnapshots(); err != nil {
		return err
	}
	for _, path := range m.config.Locations.Required {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("cannot read the history that GANDER_GOOSE_* or DEJA_GOOSE_* names: %w", err)
		}
	}
	return nil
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
