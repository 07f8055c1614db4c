package catalogue

import (
	"errors"
	"fmt"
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
	// SnapshotAfter is how many of a shelf's sessions must change before its
	// snapshot is written again. A restart indexes at most that many from the file.
	SnapshotAfter  = 16
	snapshotFolder = "snapshots"
	// savers leaves the rest of a large machine to the user.
	savers = 2
)

// SnapshotPath is the file in a data folder that holds a shelf's index.
func SnapshotPath(dir string, shelf session.Shelf) string {
	return filepath.Join(dir, snapshotFolder, fmt.Sprintf("%x-%x", shelf.Place, shelf.Worked))
}

// LoadSnapshots fills the index. It returns, by shelf, the sessions that are
// left to AddSegment because a snapshot is missing, damaged or behind.
func (c *Catalogue) LoadSnapshots() (unindexed map[session.Shelf][]*session.Record) {
	c.changing.Lock()
	defer c.changing.Unlock()
	unindexed = map[session.Shelf][]*session.Record{}
	for _, r := range c.contents.byRevision {
		if r.Entries > 0 {
			unindexed[r.Shelf] = append(unindexed[r.Shelf], r)
		}
	}
	for shelf, records := range unindexed {
		frame, _ := os.ReadFile(SnapshotPath(c.config.Dir, shelf)) // a snapshot is only a shortcut
		snapshot, _ := storage.Decompress(frame)
		shard := index.Load(snapshot).Without(func(id uint64) bool {
			return c.contents.byRevision[id] == nil || c.contents.byRevision[id].Shelf != shelf
		})
		c.setShard(shelf, shard)
		have := map[uint64]bool{}
		for doc := range shard.Docs {
			have[doc.ID] = true
		}
		unindexed[shelf] = slices.DeleteFunc(records, func(r *session.Record) bool { return have[uint64(r.Revision)] })
		c.contents.unsaved[shelf] = len(unindexed[shelf])
	}
	c.removeSnapshotsBut(unindexed)
	return unindexed
}

// removeSnapshotsBut removes those that no shelf would ever write again.
func (c *Catalogue) removeSnapshotsBut(inUse map[session.Shelf][]*session.Record) {
	keep := map[string]bool{}
	for shelf := range inUse {
		keep[SnapshotPath(c.config.Dir, shelf)] = true
	}
	files, _ := os.ReadDir(filepath.Join(c.config.Dir, snapshotFolder)) // there may be none yet
	for _, file := range files {
		if path := filepath.Join(c.config.Dir, snapshotFolder, file.Name()); !keep[path] {
			_ = os.Remove(path) // or the next start will
		}
	}
}

// SaveSnapshots writes the snapshots that are SnapshotAfter changes behind.
func (c *Catalogue) SaveSnapshots() error {
	c.changing.Lock()
	defer c.changing.Unlock()
	return c.saveSnapshots()
}

func (c *Catalogue) saveSnapshots() error {
	var shelves []session.Shelf
	for shelf, changes := range c.contents.unsaved {
		if changes >= SnapshotAfter || c.contents.shards[shelf].Empty() {
			shelves = append(shelves, shelf)
		}
	}
	if len(shelves) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(c.config.Dir, snapshotFolder), 0o700); err != nil {
		return err
	}
	saving := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(savers)
	for _, shelf := range shelves {
		saving.Go(func() error { return c.saveSnapshot(shelf) })
	}
	if err := saving.Wait(); err != nil {
		return err
	}
	for _, shelf := range shelves {
		delete(c.contents.unsaved, shelf)
	}
	_ = c.file.Flush() // it only gives back the WAL's room
	return nil
}

func (c *Catalogue) saveSnapshot(shelf session.Shelf) error {
	shard, path := c.shard(shelf).Compact(), SnapshotPath(c.config.Dir, shelf)
	c.setShard(shelf, shard)
	if !shard.Empty() {
		return storage.WriteFile(path, false, storage.Compress(shard.Snapshot()))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
