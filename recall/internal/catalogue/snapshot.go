package catalogue

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

const (
	// SnapshotAfter is how many of a project's sessions must change before its
	// snapshot is written again. A restart indexes at most that many from the file.
	SnapshotAfter  = 16
	snapshotFolder = "snapshots"
	// savers leaves the rest of a large machine to the user.
	savers = 2
)

// SnapshotPath is the file in a data folder that holds a project's index.
func SnapshotPath(dir, project string) string {
	name := sha256.Sum256([]byte(project))
	return filepath.Join(dir, snapshotFolder, hex.EncodeToString(name[:12]))
}

// LoadSnapshots fills the index. It returns, by project, the sessions that are
// left to AddSegment because a snapshot is missing, damaged or behind.
func (c *Catalogue) LoadSnapshots() (unindexed map[string][]*session.Record) {
	c.changing.Lock()
	defer c.changing.Unlock()
	unindexed = map[string][]*session.Record{}
	for _, r := range c.contents.byRevision {
		if r.Entries > 0 {
			unindexed[r.Project] = append(unindexed[r.Project], r)
		}
	}
	for project, records := range unindexed {
		frame, _ := os.ReadFile(SnapshotPath(c.config.Dir, project)) // a snapshot is only a shortcut
		snapshot, _ := storage.Decompress(frame)
		shard := index.Load(snapshot).Without(func(id uint64) bool { return c.contents.byRevision[id] == nil })
		c.setShard(project, shard)
		have := map[uint64]bool{}
		for doc := range shard.Docs {
			have[doc.ID] = true
		}
		unindexed[project] = slices.DeleteFunc(records, func(r *session.Record) bool { return have[uint64(r.Revision)] })
		c.contents.unsaved[project] = len(unindexed[project])
	}
	return unindexed
}

// SaveSnapshots writes the snapshots that are SnapshotAfter changes behind.
func (c *Catalogue) SaveSnapshots() error {
	c.changing.Lock()
	defer c.changing.Unlock()
	return c.saveSnapshots()
}

func (c *Catalogue) saveSnapshots() error {
	var projects []string
	for project, changes := range c.contents.unsaved {
		if changes >= SnapshotAfter || c.contents.shards[project].Empty() {
			projects = append(projects, project)
		}
	}
	if len(projects) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(c.config.Dir, snapshotFolder), 0o700); err != nil {
		return err
	}
	saving := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(savers)
	for _, project := range projects {
		saving.Go(func() error { return c.saveSnapshot(project) })
	}
	if err := saving.Wait(); err != nil {
		return err
	}
	for _, project := range projects {
		delete(c.contents.unsaved, project)
	}
	_ = c.file.Flush() // it only gives back the WAL's room
	return nil
}

func (c *Catalogue) saveSnapshot(project string) error {
	shard, path := c.shard(project).Compact(), SnapshotPath(c.config.Dir, project)
	c.setShard(project, shard)
	if !shard.Empty() {
		return storage.WriteFile(path, false, storage.Compress(shard.Snapshot()))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
