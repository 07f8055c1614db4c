package storage

import (
	"database/sql"
	"time"

	"gander/recall/internal/session"
)

// DeletedFor is how long a session that its agent has deleted stays readable.
const DeletedFor = 30 * 24 * time.Hour

// Archive keeps a session that its agent has deleted, or a part that it has cleared.
func (u *UserData) Archive(r *session.Record, entries []session.Entry, now time.Time) error {
	page := new(Encoder).page(entries)
	return u.exec(`REPLACE INTO deleted (time, talk, outputs, `+deletedColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append([]any{now.Unix(), page.talk, page.outputs}, deletedFields(r)...)...)
}

const deletedColumns = `id, created, project, dir, subject, started, ended, place, worked, part, began, cursor`

func deletedFields(r *session.Record) []any {
	return []any{
		&r.ID, &r.Created, &r.Root, &r.Dir, &r.Subject, &r.Started, &r.Ended,
		(*int64)(&r.Place), (*int64)(&r.Worked), &r.Part, &r.Began, (*string)(&r.Cursor),
	}
}

// Refile gives an archived session another record.
func (u *UserData) Refile(key session.Key, r *session.Record) error {
	return u.exec(`UPDATE deleted SET (`+deletedColumns+`) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND created = ?`,
		append(deletedFields(r), key.ID, key.Created)...)
}

// Deleted lists the archived sessions that are still readable, newest first.
func (u *UserData) Deleted(now time.Time) ([]session.Record, error) {
	return collect(u.database, deletedFields, `SELECT `+deletedColumns+` FROM deleted WHERE time > ? ORDER BY created DESC`, now.Add(-DeletedFor).Unix())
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

// Unarchive drops sessions from the archive.
func (u *UserData) Unarchive(keys []session.Key) error {
	return u.write(func(tx *sql.Tx) error { return deleteKeys(tx, keys, "deleted") })
}
