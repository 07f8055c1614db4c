package catalogue

import (
	"errors"
	"fmt"
	"io"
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
	// SnapshotAfter is how many of a shelf's sessions must have changed before its snapshot
	// is written again, and they must also be one in snapshotShare of them. So the bytes
	// written for each do not grow with the shelf. A restart indexes them from the file.
	SnapshotAfter, snapshotShare = 16, 8
	// slowStart is how many entries a start may have to index without saving the next that work.
	slowStart      = 2000
	snapshotFolder = "snapshots"
	// atOnce are read or written, which leaves the rest of a large machine to the user.
	atOnce = 2
)

// lag is the sessions that a snapshot lacks or has wrong, and how many entries each has.
type lag map[session.Key]int

func (l lag) isLong(shard index.Shard) bool {
	sessions := 0
	if len(l) >= SnapshotAfter {
		for range shard.Docs {
			sessions++
		}
	}
	return len(l) >= max(SnapshotAfter, sessions/snapshotShare) || shard.Empty()
}

func (l lag) slowsAStart(shard index.Shard) bool {
	entries := 0
	for _, n := range l {
		entries += n
	}
	return len(l) >= SnapshotAfter || entries >= slowStart || shard.Empty()
}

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
	loading := pool.New().WithMaxGoroutines(atOnce)
	for shelf := range unindexed {
		loading.Go(func() { c.setShard(shelf, c.readSnapshot(shelf)) })
	}
	loading.Wait()
	for shelf, records := range unindexed {
		have := map[uint64]bool{}
		for doc := range c.shard(shelf).Docs {
			have[doc.ID] = true
		}
		unindexed[shelf] = slices.DeleteFunc(records, func(r *session.Record) bool { return have[uint64(r.Revision)] })
		for _, r := range unindexed[shelf] {
			c.contents.touch(r)
		}
	}
	c.removeSnapshotsBut(unindexed)
	return unindexed
}

// readSnapshot returns as much of one as is still current.
func (c *Catalogue) readSnapshot(shelf session.Shelf) (shard index.Shard) {
	_ = storage.ReadCompressed(SnapshotPath(c.config.Dir, shelf), func(r io.Reader) { shard = index.Load(r) }) // a snapshot is only a shortcut
	return shard.Without(func(id uint64) bool {
		return c.contents.byRevision[id] == nil || c.contents.byRevision[id].Shelf != shelf
	})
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

// SaveSnapshots writes the snapshots that are far behind. starting says that the
// daemon has just indexed what they lack, so that less will do.
func (c *Catalogue) SaveSnapshots(starting bool) error {
	c.changing.Lock()
	defer c.changing.Unlock()
	if starting {
		return c.saveSnapshots(lag.slowsAStart)
	}
	return c.saveSnapshots(lag.isLong)
}

func (c *Catalogue) saveSnapshots(due func(lag, index.Shard) bool) error {
	var shelves []session.Shelf
	for shelf, changes := range c.contents.unsaved {
		if due(changes, c.contents.shards[shelf]) {
			shelves = append(shelves, shelf)
		}
	}
	if len(shelves) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(c.config.Dir, snapshotFolder), 0o700); err != nil {
		return err
	}
	saving := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(atOnce)
	for _, shelf := range shelves {
		saving.Go(func() error { return c.saveSnapshot(shelf) })
	}
	if err := saving.Wait(); err != nil {
		return err
	}
	for _, shelf := range shelves {
		delete(c.contents.unsaved, shelf)
	}
	_, _ = c.file.Flush(), c.config.UserData.Flush() // or else some turn pays to empty the WALs
	return nil
}

func (c *Catalogue) saveSnapshot(shelf session.Shelf) error {
	for shard := range c.shard(shelf).Compacting(index.LargestMerge) {
		c.setShard(shelf, shard)
	}
	shard, path := c.shard(shelf), SnapshotPath(c.config.Dir, shelf)
	if !shard.Empty() {
		return storage.WriteCompressed(path, shard.Save)
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
