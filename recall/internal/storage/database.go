// Package storage keeps what must outlive the daemon, in two SQLite files.
//
// Sessions is a redacted, compressed copy of the sources. It can be read again
// from them, so damage to it is repaired by starting over. UserData is what exists
// nowhere else. Each file has its own format: opening an older one upgrades it,
// and a newer one is refused untouched. Both overwrite what they delete.
package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"gander/recall/internal/dsn"
)

var errDamaged = errors.New("damaged")

// Damaged reports whether err means that a file's contents are corrupt.
func Damaged(err error) bool {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		code := e.Code() & 0xff
		return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
	}
	return errors.Is(err, errDamaged)
}

// database is one of the two files.
type database struct {
	db   *sql.DB
	path string
}

func open(dir string, f format) (database, error) {
	path := f.path(dir)
	// SQLite gives its side files the mode of the database.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return database{}, err
	}
	db, err := sql.Open("sqlite", dsn.Of(path, "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=secure_delete(1)"+
		"&_pragma=cache_size(-256)&_pragma=journal_size_limit(1048576)&_pragma=synchronous(NORMAL)"))
	if err != nil {
		return database{}, err
	}
	db.SetMaxOpenConns(4)
	db.SetMaxIdleConns(4)
	d := database{db, path}
	if err := d.upgrade(f); err != nil {
		_ = db.Close()
		return database{}, err
	}
	return d, nil
}

func (d database) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", d.path, err)
}

func (d database) write(change func(*sql.Tx) error) error {
	tx, err := d.db.Begin()
	if err != nil {
		return d.named(err)
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // SQLite may have done so already
		return d.named(err)
	}
	return d.named(tx.Commit())
}

func (d database) exec(statement string, args ...any) error {
	_, err := d.db.Exec(statement, args...)
	return d.named(err)
}

// collect runs a query and scans each row into a T.
func collect[T any](d database, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := d.db.Query(query, args...)
	if err != nil {
		return nil, d.named(err)
	}
	defer func() { _ = rows.Close() }()
	all := []T{}
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, d.named(fmt.Errorf("%w: %w", errDamaged, err))
		}
		all = append(all, value)
	}
	return all, d.named(rows.Err())
}

// Flush moves the WAL into the database and empties it, which is what removes
// the last copy of deleted text.
func (d database) Flush() error {
	var busy, frames, moved int
	err := d.db.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &frames, &moved)
	if err == nil && busy != 0 {
		err = errors.New("another program is reading it")
	}
	return d.named(err)
}

// Close closes the file.
func (d database) Close() error { return d.db.Close() }

func (d database) check() error {
	var result string
	if err := d.db.QueryRow(`PRAGMA quick_check(1)`).Scan(&result); err != nil || result == "ok" {
		return d.named(err)
	}
	return d.named(fmt.Errorf("%w: %s", errDamaged, result))
}

// Scrub rewrites the file, so that no page keeps a trace of deleted text.
func (d database) Scrub() error {
	if err := d.exec(`VACUUM`); err != nil {
		return err
	}
	return d.Flush()
}
