package storage

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"time"

	"gander/recall/internal/session"
)

// DeletedFor is how long a session that its agent has deleted stays readable.
const DeletedFor = 30 * 24 * time.Hour

// Archive keeps a session that its agent has deleted.
func (u *UserData) Archive(r *session.Record, entries []session.Entry, now time.Time) error {
	page := new(Encoder).page(entries)
	return u.exec(`REPLACE INTO deleted VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.ID, r.Created, now.Unix(), r.Project, r.Dir, r.Subject, r.Started, r.Ended, page.talk, page.outputs)
}

// Deleted lists the archived sessions that are still readable, newest first.
func (u *UserData) Deleted(now time.Time) ([]session.Record, error) {
	return collect(u.database, func(r *session.Record) []any {
		return []any{&r.ID, &r.Created, &r.Project, &r.Dir, &r.Subject, &r.Started, &r.Ended}
	}, `SELECT id, created, project, dir, subject, started, ended FROM deleted WHERE time > ? ORDER BY created DESC`, now.Add(-DeletedFor).Unix())
}

// DeletedEntries reads an archived session.
func (u *UserData) DeletedEntries(key session.Key) ([]session.Entry, error) {
	var page Page
	if err := u.db.QueryRow(`SELECT talk, outputs FROM deleted WHERE id = ? AND created = ?`, key.ID, key.Created).Scan(&page.talk, &page.outputs); err != nil {
		return nil, u.named(err)
	}
	return page.decode(nil)
}

// Expire drops the archived sessions whose time is up. If there are none it
// writes nothing.
func (u *UserData) Expire(now time.Time) error {
	return u.exec(`DELETE FROM deleted WHERE time <= ?`, now.Add(-DeletedFor).Unix())
}

// Unarchive drops sessions from the archive, and removes any damaged file that
// was set aside with them in it.
func (u *UserData) Unarchive(keys []session.Key) error {
	if err := os.Remove(u.path + ".damaged"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return u.write(func(tx *sql.Tx) error { return deleteKeys(tx, keys, "deleted") })
}
