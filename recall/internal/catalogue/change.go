package catalogue

import (
	"errors"

	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Put stores sessions of one project, and only then shows them, and the segment
// that indexes them, to queries.
func (c *Catalogue) Put(project string, updates []storage.Update, segment *index.Segment) error {
	c.changing.Lock()
	defer c.changing.Unlock()
	if err := c.file.Put(updates); err != nil {
		return err
	}
	c.mu.Lock()
	for _, u := range updates {
		c.contents.add(u.Record)
	}
	shard := c.contents.shards[project].With(segment)
	c.contents.shards[project] = shard
	c.contents.unsaved[project] += len(updates)
	c.mu.Unlock()
	c.setShard(project, shard.Tidy())
	return nil
}

// AddSegment indexes sessions that are already stored.
func (c *Catalogue) AddSegment(project string, segment *index.Segment) {
	c.changing.Lock()
	defer c.changing.Unlock()
	c.setShard(project, c.shard(project).With(segment).Tidy())
}

func (c *Catalogue) shard(project string) index.Shard {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.contents.shards[project]
}

func (c *Catalogue) setShard(project string, shard index.Shard) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.contents.shards[project] = shard
}

// Drop removes sessions from the file and the index.
func (c *Catalogue) Drop(keys []session.Key) error {
	if len(keys) == 0 {
		return nil
	}
	c.changing.Lock()
	defer c.changing.Unlock()
	if err := c.file.Delete(keys); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, key := range keys {
		c.contents.remove(key)
	}
	return nil
}

// Erase is Drop, and leaves no trace of deleted text in any of gander's files.
func (c *Catalogue) Erase(sessions []Readable) error {
	if err := c.Drop(Keys(sessions)); err != nil {
		return err
	}
	c.changing.Lock()
	defer c.changing.Unlock()
	for _, r := range sessions {
		c.contents.unsaved[r.Project] += SnapshotAfter // a snapshot holds only hashes, but they would confirm a guess
	}
	return errors.Join(c.saveSnapshots(), c.file.Scrub(), c.config.UserData.Scrub())
}

// Keys lists the keys of sessions.
func Keys(sessions []Readable) (keys []session.Key) {
	for _, r := range sessions {
		keys = append(keys, r.Key)
	}
	return keys
}
