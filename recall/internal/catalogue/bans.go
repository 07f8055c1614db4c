package catalogue

import (
	"slices"

	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// anyTime stands in a ban for every creation time.
const anyTime = -1

// Ban keeps sessions out for good.
func (c *Catalogue) Ban(bans []storage.Ban) error {
	if len(bans) == 0 {
		return nil
	}
	if err := c.config.UserData.AddBans(bans); err != nil {
		return err
	}
	c.noteBans(bans)
	return nil
}

func (c *Catalogue) noteBans(bans []storage.Ban) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, ban := range bans {
		c.bans[ban] = true
	}
}

// bansToForget are those that keep a session out of every source.
func bansToForget(r *session.Record) []storage.Ban {
	if r.UniqueID { // a later copy of it may have another creation time
		return []storage.Ban{{Key: r.Whole()}, {Key: session.Key{ID: r.ID, Created: anyTime}}}
	}
	return []storage.Ban{{Key: r.Whole()}}
}

// HasBan reports whether that very ban is in force.
func (c *Catalogue) HasBan(ban storage.Ban) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.bans[ban]
}

// Forgotten reports whether the user has had a session forgotten.
func (c *Catalogue) Forgotten(key session.Key) bool {
	return c.HasBan(storage.Ban{Key: key}) || c.HasBan(storage.Ban{Key: key.Untagged()}) ||
		c.HasBan(storage.Ban{Key: session.Key{ID: key.ID, Created: anyTime}})
}

// IsForgotten reports whether a record has been, with its session or alone.
func (c *Catalogue) IsForgotten(r *session.Record) bool {
	return c.Forgotten(r.Whole()) || c.stayOf(r).Forgotten
}

// stayOf returns the stay of an indexed record, or else none.
func (c *Catalogue) stayOf(r *session.Record) storage.Stay {
	stays := c.config.Places.Stays(r.Whole())
	if i := slices.Index(places.Keys(r.Whole(), stays), r.Key); i >= 0 && stays[i].Dir == r.Dir {
		return stays[i]
	}
	return storage.Stay{}
}
