package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"time"

	"gander/recall/history"
)

// DeletedFor is how long a session that goose deleted stays readable.
const DeletedFor = 30 * 24 * time.Hour

// Archive keeps a session that goose has deleted.
func (k *Kept) Archive(r *Record, entries []history.Entry, now time.Time) error {
	page := new(Encoder).page(entries)
	return k.exec(`REPLACE INTO deleted VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		r.ID, r.Created, now.Unix(), r.Project, r.Dir, r.Subject, r.Started, r.Ended, page.talk, page.outputs)
}

// Deleted lists the archived sessions that are still readable, newest first.
func (k *Kept) Deleted(now time.Time) ([]Record, error) {
	return collect(k.database, func(r *Record) []any {
		return []any{&r.ID, &r.Created, &r.Project, &r.Dir, &r.Subject, &r.Started, &r.Ended}
	}, `SELECT id, created, project, dir, subject, started, ended FROM deleted WHERE time > ? ORDER BY created DESC`, now.Add(-DeletedFor).Unix())
}

// DeletedEntries reads an archived session.
func (k *Kept) DeletedEntries(key history.Key) ([]history.Entry, error) {
	var page Page
	if err := k.db.QueryRow(`SELECT talk, outputs FROM deleted WHERE id = ? AND created = ?`, key.ID, key.Created).Scan(&page.talk, &page.outputs); err != nil {
		return nil, k.named(err)
	}
	return page.decode(nil)
}

// Expire drops the archived sessions whose time is up. If there are none it
// writes nothing.
func (k *Kept) Expire(now time.Time) error {
	return k.exec(`DELETE FROM deleted WHERE time <= ?`, now.Add(-DeletedFor).Unix())
}

// Unarchive drops sessions from the archive, and removes any damaged file that
// was set aside with them in it.
func (k *Kept) Unarchive(keys []history.Key) error {
	if err := os.Remove(k.path + ".damaged"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return k.write(func(tx *sql.Tx) error { return deleteKeys(tx, keys, "deleted") })
}
