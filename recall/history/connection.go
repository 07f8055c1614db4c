package history

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	_ "modernc.org/sqlite" // the database/sql driver
)

const (
	// busyMillis is short because a hook may be waiting. Readers of a WAL
	// database are only locked out by recovery and by exclusive locks.
	busyMillis = 150
	// idleClose lets go of the store soon after goose does, so that goose's
	// next exit folds the WAL in, and the user can copy or replace the file.
	idleClose = 10 * time.Second
	// maxRow is the largest message read whole, and rowStart is how much of a
	// larger one is read.
	maxRow   = 4 << 20
	rowStart = 256 << 10
)

// DSN builds a SQLite address that is safe for any path.
func DSN(path, query string) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: query}).String()
}

// connection is goose's store, open for reading, with the statements that suit
// the columns it has. Nothing else in this process may open the store's files:
// closing any descriptor of them would drop SQLite's locks.
type connection struct {
	db   *sql.DB
	file os.FileInfo
	// users lets a connection that was replaced finish what it is doing.
	users sync.WaitGroup
	// failed asks for a fresh connection.
	failed atomic.Bool

	heads, changed, counts, count, rows, holds, live, progress, tail *sql.Stmt
}

var errAbsent = fmt.Errorf("no store yet: %w", fs.ErrNotExist)

func connect(path string, file os.FileInfo) (*connection, error) {
	if file.IsDir() {
		return nil, errors.New("it is a folder, not a database")
	}
	db, err := sql.Open("sqlite", DSN(path, fmt.Sprintf("mode=ro&_pragma=busy_timeout(%d)&_pragma=cache_size(-1024)", busyMillis)))
	if err != nil {
		return nil, err
	}
	db.SetConnMaxIdleTime(idleClose)
	db.SetMaxIdleConns(4)
	db.SetMaxOpenConns(8)
	c := &connection{db: db, file: file}
	if err := c.prepare(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return c, nil
}

// table is the columns that one of goose's tables has today.
type table []string

// as is a column cast to a type, or NULL where this schema lacks it.
func (t table) as(kind, column string) string {
	if !slices.Contains(t, column) {
		return "NULL"
	}
	return "CAST(" + column + " AS " + kind + ")"
}

// text is a column as text that is never NULL.
func (t table) text(column string) string { return "coalesce(" + t.as("TEXT", column) + ", '')" }

func (c *connection) table(name string, required ...string) (table, error) {
	var columns string
	if err := c.db.QueryRow(`SELECT coalesce(group_concat(name), '') FROM pragma_table_info(?)`, name).Scan(&columns); err != nil {
		return nil, err
	}
	t := table(strings.Split(columns, ","))
	for _, column := range required {
		if !slices.Contains(t, column) {
			return nil, fmt.Errorf("it has no %s.%s, so it is not a goose store that this gander knows", name, column)
		}
	}
	return t, nil
}

func (c *connection) prepare() error {
	var tables int
	if err := c.db.QueryRow(`SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name != 'schema_version'`).Scan(&tables); err != nil {
		return err
	}
	if tables == 0 {
		return errAbsent // goose is creating it
	}
	s, err := c.table("sessions", "id")
	if err != nil {
		return err
	}
	m, err := c.table("messages", "session_id", "role", "content_json")
	if err != nil {
		return err
	}
	head := "SELECT " + strings.Join([]string{s.text("id"), s.text("created_at"), s.text("name"), s.text("description"), s.text("working_dir"), s.text("session_type"), s.text("updated_at")}, ", ")
	stamp := m.text("created_timestamp") + " || ':' || coalesce(octet_length(content_json), 0) || ':' || " + m.text("message_id")
	row := fmt.Sprintf(`SELECT rowid, role = 'assistant', %s, %s, octet_length(content_json),
		CASE WHEN octet_length(content_json) > %d THEN substr(CAST(content_json AS BLOB), 1, %d) ELSE CAST(content_json AS BLOB) END FROM messages`,
		m.as("INTEGER", "created_timestamp"), m.as("BLOB", "metadata_json"), maxRow, rowStart)
	updated := "1"
	if slices.Contains(s, "updated_at") {
		updated = "updated_at >= ?2"
	}
	for _, q := range []struct {
		into **sql.Stmt
		text string
	}{
		{&c.heads, head + `, 1 FROM sessions`},
		{&c.changed, head + `, 1 FROM sessions WHERE id IN (SELECT session_id FROM messages NOT INDEXED WHERE rowid > ?1) AND ?2 NOT NULL
			UNION ALL ` + head + `, 0 FROM sessions WHERE ` + updated},
		{&c.counts, `SELECT CAST(s AS TEXT), n, last, (SELECT ` + stamp + ` FROM messages WHERE rowid = last)
			FROM (SELECT session_id s, count(*) n, max(rowid) last FROM messages WHERE session_id NOT NULL GROUP BY session_id)`},
		{&c.count, `SELECT n, coalesce(last, 0), coalesce((SELECT ` + stamp + ` FROM messages WHERE rowid = last), '')
			FROM (SELECT count(*) n, max(rowid) last FROM messages WHERE session_id = ? AND rowid <= ?)`},
		{&c.rows, row + ` WHERE session_id = ? AND rowid > ? AND rowid <= ? ORDER BY rowid LIMIT ?`},
		{&c.tail, row + ` WHERE session_id = ? AND rowid > ? ORDER BY rowid DESC LIMIT ?`},
		{&c.holds, `SELECT ` + s.text("created_at") + `, coalesce((SELECT ` + stamp + ` FROM messages WHERE rowid = ?2 AND session_id = ?1), '') FROM sessions WHERE id = ?1`},
		{&c.live, `SELECT ` + strings.Join([]string{s.text("created_at"), s.text("working_dir"), s.text("session_type"), s.text("extension_data"), s.text("model_config_json")}, ", ") + `,
			coalesce((SELECT min(rowid) FROM messages WHERE session_id = ?1), 0), coalesce((SELECT max(rowid) FROM messages), 0) FROM sessions WHERE id = ?1`},
		{&c.progress, `SELECT coalesce(max(role = 'assistant'), 0), coalesce(max(instr(` + m.text("metadata_json") + `, '"turnContext":true') > 0), 0),
			coalesce((SELECT min(rowid) FROM messages WHERE session_id = ?1), 0), coalesce(max(rowid), ?2) FROM messages WHERE session_id = ?1 AND rowid > ?2`},
	} {
		if *q.into, err = c.db.Prepare(q.text); err != nil {
			return err
		}
	}
	return nil
}

// each runs a query and visits its rows.
func each(stmt *sql.Stmt, visit func(*sql.Rows) error, args ...any) error {
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
