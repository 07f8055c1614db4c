package catalogue

import (
	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Put stores sessions of one shelf, and only then shows them, and the segment
// that indexes them, to queries.
func (c *Catalogue) Put(shelf session.Shelf, updates []storage.Update, segment *index.Segment) error {
	c.changing.Lock()
	defer c.changing.Unlock()
	if err := c.file.Put(updates); err != nil {
		return err
	}
	c.mu.Lock()
	for _, u := range updates {
		c.contents.add(u.Record)
		c.contents.touch(u.Record)
	}
	shard := c.contents.shards[shelf].With(segment)
	c.contents.shards[shelf] = shard
	c.mu.Unlock()
	c.setShard(shelf, shard.Tidy())
	return nil
}

// Grow is Put for one session whose end has been indexed anew.
func (c *Catalogue) Grow(update storage.Update, growth index.Growth) error {
	c.changing.Lock()
	defer c.changing.Unlock()
	if err := c.file.Put([]storage.Update{update}); err != nil {
		return err
	}
	shard := c.shard(update.Shelf).Grown(growth)
	c.mu.Lock()
	c.contents.add(update.Record)
	c.contents.touch(update.Record)
	c.contents.shards[update.Shelf] = shard
	c.mu.Unlock()
	c.setShard(update.Shelf, shard.Tidy())
	return nil
}

// AddSegment indexes sessions that are already stored.
func (c *Catalogue) AddSegment(shelf session.Shelf, segment *index.Segment) {
	c.changing.Lock()
	defer c.changing.Unlock()
	c.setShard(shelf, c.shard(shelf).With(segment).Tidy())
}

func (c *Catalogue) shard(shelf session.Shelf) index.Shard {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.contents.shards[shelf]
}

func (c *Catalogue) setShard(shelf session.Shelf, shard index.Shard) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.contents.shards[shelf] = shard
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
