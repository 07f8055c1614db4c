package storage

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"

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
	pages, err := d.db.Prepare(`SELECT page, talk, CASE WHEN ?3 THEN outputs END FROM pages WHERE id = ?1 AND created = ?2 
		AND (+page BETWEEN ?4 AND ?5 OR (page - ?6) / ?7 BETWEEN ?4 AND ?5 AND +page >= ?6) ORDER BY page`)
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
	return s.Between(r, 0, math.MaxInt, outputs)
}

// Between reads a session's entries from one up to another, or as many of them as there are.
func (s *Sessions) Between(r *session.Record, from, to int, outputs bool) ([]session.Entry, error) {
	rows, err := s.pages.Query(r.ID, r.Created, outputs, from/PageEntries, (min(to, math.MaxInt32)-1)/PageEntries, int64(firstAddition), PageEntries)
	if err != nil {
		return nil, s.named(err)
	}
	defer func() { _ = rows.Close() }()
	entries := make([]session.Entry, 0, min(r.Entries, min(to-from, r.Entries)+2*PageEntries))
	for rows.Next() {
		var page int64
		var talk, output sql.RawBytes
		if err = rows.Scan(&page, &talk, &output); err == nil {
			if page >= firstAddition {
				entries = entries[:min(len(entries), int(page-firstAddition)-from/PageEntries*PageEntries)]
			}
			entries, err = Page{talk, output}.decode(entries)
		}
		if err != nil {
			return nil, s.named(err)
		}
	}
	entries = entries[min(from%PageEntries, len(entries)):]
	return entries[:min(to-from, len(entries))], s.named(rows.Err())
}

// Update is a session, encoded for Put.
type Update struct {
	*session.Record
	// firstPage and all later ones are replaced.
	firstPage int64
	pages     []Page
	// rest follow the pages. They are encoded as they are stored, so that a very long session is not held twice.
	rest []session.Entry
}

// Encode does the costly part of storing a session, outside any transaction.
// Pages that hold only the first unchanged entries are left as they are.
func (en *Encoder) Encode(r *session.Record, entries []session.Entry, unchanged int) Update {
	first := max(0, unchanged-1) / PageEntries // since the page before a new one may have additions
	u := Update{Record: r, firstPage: int64(first)}
	room := 2 << 20
	for u.rest = entries[first*PageEntries:]; len(u.rest) > 0 && room > 0; {
		page := en.next(&u.rest)
		u.pages, room = append(u.pages, page), room-len(page.talk)-len(page.outputs)
	}
	if u.rest = append([]session.Entry(nil), u.rest...); len(u.rest) > 0 {
		*en = Encoder{} // its buffers would only lie beside Put's
	}
	return u
}

// Append is Encode for a session that has only gained entries, and results of its calls.
// It reads no entry more than a page before the first that has changed.
func (en *Encoder) Append(r *session.Record, entries []session.Entry, changed int) Update {
	if changed == 0 || (changed-1)/foldEvery != (len(entries)-1)/foldEvery {
		return en.Encode(r, entries, changed)
	}
	u := Update{Record: r, firstPage: firstAddition + int64(changed)}
	if changed < len(entries) {
		u.pages = []Page{en.page(entries[changed:])}
	}
	return u
}

// putRecord updates a row in place, which leaves the pages of its index unwritten.
var putRecord = sync.OnceValue(func() string {
	columns := strings.Split(strings.Join(strings.Fields(recordColumns), ""), ",")
	others := columns[2:]
	return fmt.Sprintf(`INSERT INTO sessions (%s) VALUES (?%s) ON CONFLICT DO UPDATE SET (%s) = (excluded.%s)`,
		recordColumns, strings.Repeat(", ?", len(columns)-1), strings.Join(others, ", "), strings.Join(others, ", excluded."))
})

// Put stores sessions, all or none. The updates cannot be used again.
func (s *Sessions) Put(updates []Update) error {
	return s.write(func(tx *sql.Tx) error {
		record, err1 := tx.Prepare(putRecord())
		trim, err2 := tx.Prepare(`DELETE FROM pages WHERE id = ? AND created = ? AND page >= ?`)
		page, err3 := tx.Prepare(`INSERT INTO pages VALUES (?, ?, ?, ?, ?)`)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return err
		}
		var en Encoder
		for i := range updates {
			u := &updates[i]
			_, err1 = record.Exec(recordFields(u.Record)...)
			if err1 == nil {
				_, err1 = trim.Exec(u.ID, u.Created, u.firstPage)
			}
			for i := 0; (i < len(u.pages) || len(u.rest) > 0) && err1 == nil; i++ {
				var p Page
				if i < len(u.pages) {
					p = u.pages[i]
				} else {
					before := u.rest
					p = en.next(&u.rest)
					clear(before[:len(before)-len(u.rest)]) // which lets go of their text
				}
				_, err1 = page.Exec(u.ID, u.Created, u.firstPage+int64(i), p.talk, p.outputs)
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
