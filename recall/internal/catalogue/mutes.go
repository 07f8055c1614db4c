package catalogue

import (
	"errors"
	"slices"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

func (c *Catalogue) readMutes() error {
	c.muting.Lock()
	defer c.muting.Unlock()
	steering, err := c.config.UserData.Steering()
	if err == nil {
		c.muted.Store(&steering.Muted)
	}
	return err
}

// Mute keeps a session out of all that is told unasked.
func (c *Catalogue) Mute(whole session.Key) error {
	return errors.Join(c.config.UserData.AddSteering(storage.Steering{Muted: []session.Key{whole}}), c.readMutes())
}

// Unmute undoes Mute.
func (c *Catalogue) Unmute(whole session.Key) error {
	return errors.Join(c.config.UserData.Unmute(whole), c.readMutes())
}

// Mutes lists the muted sessions, the last muted first. Some may have gone.
func (c *Catalogue) Mutes() []session.Key { return slices.Clip(*c.muted.Load()) }

// Muted reports whether a record's session is.
func (c *Catalogue) Muted(r *session.Record) bool { return slices.Contains(c.Mutes(), r.Whole()) }
