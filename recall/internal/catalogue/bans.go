package catalogue

import (
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// anyTime stands in a ban for every creation time.
const anyTime = -1

// Exclude says which projects and folders to keep out. Queries obey at once.
func (c *Catalogue) Exclude(excluded Exclusion) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excluded = excluded
}

// Exclusion is what Exclude was last given.
func (c *Catalogue) Exclusion() Exclusion {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.excluded
}

// Excludes reports whether a session is to be kept out.
func (c *Catalogue) Excludes(r *session.Record) bool { return c.Exclusion()(r.Project, r.Dir) }

// Ban keeps sessions out for good.
func (c *Catalogue) Ban(bans []storage.Ban) error {
	if len(bans) == 0 {
		return nil
	}
	if err := c.config.UserData.AddBans(bans); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, ban := range bans {
		c.bans[ban] = true
	}
	return nil
}

// BansToForget are those that keep a session out of every source.
func BansToForget(r *session.Record) []storage.Ban {
	if r.UniqueID { // a later copy of it may have another creation time
		return []storage.Ban{{Key: r.Key}, {Key: session.Key{ID: r.ID, Created: anyTime}}}
	}
	return []storage.Ban{{Key: r.Key}}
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
