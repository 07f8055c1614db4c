package storage

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gander/recall/internal/session"
)

const recordColumns = `id, created, revision, reader, agent, format, source, title, dir, project, cursor, size, recency, unique_id, archived,
	messages, skipped, cut, compacted, entries, started, ended, subject, place, worked, part, began`

func recordFields(r *session.Record) []any {
	return []any{
		&r.ID, &r.Created, &r.Revision, &r.Reader, &r.Origin.Agent, &r.Origin.Format, &r.Origin.Path, &r.Title, &r.Dir, &r.Root,
		(*string)(&r.Cursor), &r.Size, &r.Recency, &r.UniqueID, &r.Archived,
		&r.Messages, &r.Skipped, &r.Cut, &r.Compacted, &r.Entries, &r.Started, &r.Ended, &r.Subject,
		(*int64)(&r.Place), (*int64)(&r.Worked), &r.Part, &r.Began,
	}
}

// Sessions is gander's copy of the sources' sessions.
type Sessions struct {
	database
	pages *sql.Stmt
}

// OpenSessions opens the file in dir, creating it if need be.
func OpenSessions(dir string) (*Sessions, error) {
	d, err := open(dir, sessionsFormat)
	if err != nil {
		return nil, err
	}
	pages, err := d.db.Prepare(`SELECT talk, CASE WHEN ?3 THEN outputs END FROM pages WHERE id = ?1 AND created = ?2 ORDER BY page`)
	if err != nil {
		return nil, errors.Join(d.named(fmt.Errorf("%w: %w", errDamaged, err)), d.Close())
	}
	return &Sessions{d, pages}, nil
}

// RemoveSessions deletes the file in dir, which must be closed.
func RemoveSessions(dir string) error { return remove(sessionsFormat.path(dir)) }

// Records lists every session.
func (s *Sessions) Records() ([]session.Record, error) { return s.records() }

func (d database) records() ([]session.Record, error) {
	return collect(d, recordFields, `SELECT `+recordColumns+` FROM sessions`)
}

// Entries reads a session, with or without its tool outputs.
func (s *Sessions) Entries(r *session.Record, outputs bool) ([]session.Entry, error) {
	rows, err := s.pages.Query(r.ID, r.Created, outputs)
	if err != nil {
		return nil, s.named(err)
	}
	defer func() { _ = rows.Close() }()
	entries := make([]session.Entry, 0, r.Entries)
	for rows.Next() {
		var talk, output sql.RawBytes
		if err = rows.Scan(&talk, &output); err == nil {
			entries, err = Page{talk, output}.decode(entries)
		}
		if err != nil {
			return nil, s.named(err)
		}
	}
	return entries, s.named(rows.Err())
}

// Update is a session, encoded for Put.
type Update struct {
	*session.Record
	firstPage int
	pages     []Page
}

// Encode does the costly part of storing a session, outside any transaction.
// Pages that hold only the first unchanged entries are left as they are.
func (en *Encoder) Encode(r *session.Record, entries []session.Entry, unchanged int) Update {
	u := Update{Record: r, firstPage: unchanged / pageEntries}
	for page := range slices.Chunk(entries[u.firstPage*pageEntries:], pageEntries) {
		u.pages = append(u.pages, en.page(page))
	}
	return u
}

// Put stores sessions, all or none.
func (s *Sessions) Put(updates []Update) error {
	return s.write(func(tx *sql.Tx) error {
		record, err1 := tx.Prepare(`REPLACE INTO sessions (` + recordColumns + `) VALUES (?` + strings.Repeat(", ?", strings.Count(recordColumns, ",")) + `)`)
		trim, err2 := tx.Prepare(`DELETE FROM pages WHERE id = ? AND created = ? AND page >= ?`)
		page, err3 := tx.Prepare(`INSERT INTO pages VALUES (?, ?, ?, ?, ?)`)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return err
		}
		for _, u := range updates {
			_, err1 = record.Exec(recordFields(u.Record)...)
			if err1 == nil {
				_, err1 = trim.Exec(u.ID, u.Created, u.firstPage)
			}
			for i := 0; i < len(u.pages) && err1 == nil; i++ {
				_, err1 = page.Exec(u.ID, u.Created, u.firstPage+i, u.pages[i].talk, u.pages[i].outputs)
			}
			if err1 != nil {
				return err1
			}
		}
		return nil
	})
}

// Delete removes sessions.
func (s *Sessions) Delete(keys []session.Key) error {
	return s.write(func(tx *sql.Tx) error { return deleteKeys(tx, keys, "sessions", "pages") })
}

func deleteKeys(tx *sql.Tx, keys []session.Key, tables ...string) error {
	for _, table := range tables {
		for _, key := range keys {
			if _, err := tx.Exec(`DELETE FROM `+table+` WHERE id = ? AND created = ?`, key.ID, key.Created); err != nil {
				return err
			}
		}
	}
	return nil
}
