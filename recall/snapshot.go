package recall

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"gander/recall/index"
	"gander/recall/store"
)

// snapshotAfter is how many of a project's sessions must change before its
// snapshot is written again. A restart indexes at most that many from the store.
const snapshotAfter = 16

const snapshotFolder = "snapshots"

func (m *Memory) snapshotDir() string { return filepath.Join(m.config.Dir, snapshotFolder) }

func (m *Memory) snapshotPath(project string) string {
	name := sha256.Sum256([]byte(project))
	return filepath.Join(m.snapshotDir(), hex.EncodeToString(name[:12]))
}

func (m *Memory) setShard(project string, shard index.Shard) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.shards[project] = shard
}

// load fills the index from the snapshots, and from the store where a snapshot
// is missing, damaged or behind.
func (m *Memory) load(ctx context.Context) error {
	byProject := map[string][]*store.Record{}
	for _, r := range m.revisions {
		if r.Entries > 0 {
			byProject[r.Project] = append(byProject[r.Project], r)
		}
	}
	var batches [][]*store.Record
	for project, records := range byProject {
		frame, _ := os.ReadFile(m.snapshotPath(project)) // a snapshot is only a shortcut
		snapshot, _ := store.Decompress(frame)
		shard := index.Load(snapshot).Without(func(id uint64) bool { return m.revisions[id] == nil })
		m.setShard(project, shard)
		have := map[uint64]bool{}
		for doc := range shard.Docs {
			have[doc.ID] = true
		}
		records = slices.DeleteFunc(records, func(r *store.Record) bool { return have[uint64(r.Revision)] })
		m.unsaved[project] = len(records)
		batches = slices.AppendSeq(batches, slices.Chunk(records, batchSessions))
	}
	var publishing sync.Mutex
	publish := func(project string, segment *index.Segment) {
		publishing.Lock()
		defer publishing.Unlock()
		m.setShard(project, m.shards[project].With(segment).Tidy())
	}
	err := inParallel(ctx, batches, func(_ context.Context, x *indexer, records []*store.Record) error {
		for i, r := range records {
			entries, err := m.entries(r, true)
			if err != nil {
				return err
			}
			x.add(r, entries)
			if i == len(records)-1 || x.builder.Full() {
				publish(r.Project, x.builder.Finish())
			}
		}
		return nil
	})
	m.loaded = err == nil
	return err
}

// saveSnapshots writes the snapshots that are snapshotAfter changes behind.
func (m *Memory) saveSnapshots() error {
	var projects []string
	for project, changes := range m.unsaved {
		if changes >= snapshotAfter || m.shards[project].Empty() {
			projects = append(projects, project)
		}
	}
	if len(projects) == 0 {
		return nil
	}
	if err := os.MkdirAll(m.snapshotDir(), 0o700); err != nil {
		return err
	}
	saving := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(workers)
	for _, project := range projects {
		saving.Go(func() error { return m.saveSnapshot(project) })
	}
	if err := saving.Wait(); err != nil {
		return err
	}
	for _, project := range projects {
		delete(m.unsaved, project)
	}
	_ = m.sessions.Flush() // it only gives back the WAL's room
	return nil
}

func (m *Memory) saveSnapshot(project string) error {
	m.mu.RLock()
	shard := m.shards[project]
	m.mu.RUnlock()
	shard = shard.Compact()
	m.setShard(project, shard)
	if !shard.Empty() {
		return store.WriteFile(m.snapshotPath(project), false, store.Compress(shard.Snapshot()))
	}
	if err := os.Remove(m.snapshotPath(project)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
