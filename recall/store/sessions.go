package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/history"
)

const sessionsSchema = `
CREATE TABLE sessions (
	id TEXT NOT NULL, created INTEGER NOT NULL, revision INTEGER NOT NULL, reader INTEGER NOT NULL,
	source TEXT NOT NULL, legacy INTEGER NOT NULL, title TEXT NOT NULL, dir TEXT NOT NULL, project TEXT NOT NULL,
	cursor_rows INTEGER NOT NULL, cursor_last INTEGER NOT NULL, cursor_stamp TEXT NOT NULL,
	messages INTEGER NOT NULL, skipped INTEGER NOT NULL, cut INTEGER NOT NULL, compacted INTEGER NOT NULL,
	entries INTEGER NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL, subject TEXT NOT NULL,
	PRIMARY KEY (id, created)
);
CREATE TABLE pages (
	id TEXT NOT NULL, created INTEGER NOT NULL, page INTEGER NOT NULL, talk BLOB NOT NULL, outputs BLOB NOT NULL,
	PRIMARY KEY (id, created, page)
)`

const recordColumns = `id, created, revision, reader, source, legacy, title, dir, project, cursor_rows, cursor_last, cursor_stamp,
	messages, skipped, cut, compacted, entries, started, ended, subject`

// Record is a stored session without its entries.
type Record struct {
	history.Head
	history.Tally
	// Revision is drawn at random for each write. The index names it.
	Revision int64
	// Reader is the history.Version that read it.
	Reader         int
	Project        string
	Subject        string // the title, or else the start of the first prompt
	Entries        int
	Started, Ended int64
}

func (r *Record) fields() []any {
	return []any{
		&r.ID, &r.Created, &r.Revision, &r.Reader, &r.Source, &r.Legacy, &r.Title, &r.Dir, &r.Project,
		&r.Cursor.Rows, &r.Cursor.Last, &r.Cursor.Stamp, &r.Messages, &r.Skipped, &r.Cut, &r.Compacted,
		&r.Entries, &r.Started, &r.Ended, &r.Subject,
	}
}

// Sessions is gander's copy of goose's sessions.
type Sessions struct {
	database
	pages *sql.Stmt
}

// OpenSessions opens the file in dir, creating it if need be.
func OpenSessions(dir string) (*Sessions, error) {
	d, err := open(filepath.Join(dir, sessionsFile), sessionsSchema)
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
func RemoveSessions(dir string) error { return remove(filepath.Join(dir, sessionsFile)) }

// Records lists every session.
func (s *Sessions) Records() ([]Record, error) {
	return collect(s.database, (*Record).fields, `SELECT `+recordColumns+` FROM sessions`)
}

// Totals counts what is indexed.
type Totals struct {
	Sessions int `json:"sessions"`
	Messages int `json:"messages"`
	Skipped  int `json:"skipped"` // rows, lines and blocks that could not be understood
	Cut      int `json:"cut"`     // texts that were over a limit
}

// Add counts one session.
func (t *Totals) Add(r *Record) {
	t.Sessions += min(r.Entries, 1)
	t.Messages, t.Skipped, t.Cut = t.Messages+r.Messages, t.Skipped+r.Skipped, t.Cut+r.Cut
}

// PeekRecords lists the sessions of a store that no daemon has open.
func PeekRecords(dir string) ([]Record, error) {
	if err := CheckVersion(dir); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, sessionsFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	db, err := sql.Open("sqlite", history.DSN(path, "mode=ro&_pragma=busy_timeout(1000)"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	return (&Sessions{database: database{db, path}}).Records()
}

// Entries reads a session, with or without its tool outputs.
func (s *Sessions) Entries(r *Record, outputs bool) ([]history.Entry, error) {
	rows, err := s.pages.Query(r.ID, r.Created, outputs)
	if err != nil {
		return nil, s.named(err)
	}
	defer func() { _ = rows.Close() }()
	entries := make([]history.Entry, 0, r.Entries)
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
	*Record
	firstPage int
	pages     []Page
}

// Encode does the costly part of storing a session, outside any transaction.
// Pages that hold only the first unchanged entries are left as they are.
func (en *Encoder) Encode(r *Record, entries []history.Entry, unchanged int) Update {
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
			_, err1 = record.Exec(u.fields()...)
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
func (s *Sessions) Delete(keys []history.Key) error {
	return s.write(func(tx *sql.Tx) error { return deleteKeys(tx, keys, "sessions", "pages") })
}

func deleteKeys(tx *sql.Tx, keys []history.Key, tables ...string) error {
	for _, table := range tables {
		for _, key := range keys {
			if _, err := tx.Exec(`DELETE FROM `+table+` WHERE id = ? AND created = ?`, key.ID, key.Created); err != nil {
				return err
			}
		}
	}
	return nil
}
