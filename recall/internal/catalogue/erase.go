package catalogue

import (
	"errors"
	"slices"

	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Erasure is what is to leave all of gander's files.
type Erasure struct {
	// Sessions leave the index, and the journal loses whatever quotes them.
	Sessions []Readable
	// ForGood takes them out of the archive too, and has them never read again.
	ForGood bool
	// Unarchived leave the archive, and may be read again.
	Unarchived []session.Key
	Notes      []int64
	Projects   []string // whose lines of the journal go
}

// Keys lists the sessions, and then the parts of them that have keys of their own.
func (e Erasure) Keys() (wholes, parts []session.Key) {
	seen := map[session.Key]bool{}
	for _, r := range e.Sessions {
		if !seen[r.Whole()] {
			seen[r.Whole()], wholes = true, append(wholes, r.Whole())
		}
		if r.Part {
			parts = append(parts, r.Key)
		}
	}
	return wholes, parts
}

// Commit decides an erasure in one transaction. If it fails nothing has changed. If not,
// nothing erased is given out again, and Scrub is owed, through a crash too.
func (c *Catalogue) Commit(e Erasure) error {
	wholes, parts := e.Keys()
	stored := storage.Erasure{Quoted: slices.Concat(wholes, parts), Projects: e.Projects, Notes: e.Notes, Archived: e.Unarchived}
	if e.ForGood {
		if err := c.planToForget(e.Sessions, &stored); err != nil {
			return err
		}
	}
	if err := c.config.UserData.Erase(stored); err != nil {
		return err
	}
	c.noteBans(stored.Bans)
	for _, p := range stored.Placements {
		c.config.Places.SetStays(p.Key, p.Stays)
	}
	c.owesScrub.Store(true)
	return nil
}

// planToForget bans a session of which nothing is left. Of another, it marks the stays that go.
func (c *Catalogue) planToForget(sessions []Readable, stored *storage.Erasure) error {
	left := map[session.Key]int{}
	all, err := c.Select(func(*session.Record) bool { return true })
	for _, r := range all {
		left[r.Whole()]++
	}
	for _, r := range sessions {
		left[r.Whole()]--
	}
	stays := map[session.Key][]storage.Stay{}
	for _, r := range sessions {
		whole := r.Whole()
		if stored.Archived = append(stored.Archived, r.Key); left[whole] == 0 {
			stored.Bans, stays[whole] = append(stored.Bans, bansToForget(r.Record)...), nil
			continue
		}
		if stays[whole] == nil {
			stays[whole] = slices.Clone(c.config.Places.Stays(whole))
		}
		for i, s := range stays[whole] {
			stays[whole][i].Forgotten = s.Forgotten || s.Dir == r.Dir && s.Place == r.Place && !IsCleared(r.Record)
		}
	}
	for key, stays := range stays {
		stored.Placements = append(stored.Placements, storage.Placement{Key: key, Stays: stays})
	}
	return err
}

// OwesScrub reports whether erased text may still be in some file.
func (c *Catalogue) OwesScrub() bool { return c.owesScrub.Load() }

// Scrub drops what is forgotten or excluded, and leaves no trace of it, nor of any other
// deleted text, in gander's files.
func (c *Catalogue) Scrub() error {
	var keys []session.Key
	for _, r := range c.Records() {
		if c.IsForgotten(r) || c.Excludes(r) {
			keys = append(keys, r.Key)
		}
	}
	if err := c.Drop(keys); err != nil {
		return err
	}
	c.changing.Lock()
	defer c.changing.Unlock()
	always := func(lag, index.Shard) bool { return true } // a snapshot holds only hashes, but they would confirm a guess
	if err := errors.Join(c.saveSnapshots(always), c.file.Scrub()); err != nil {
		return err
	}
	err := c.config.UserData.FinishScrub()
	c.owesScrub.Store(err != nil)
	return err
}
