package storage

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// format is a file's name, and every step from an empty database to today's.
// The file's PRAGMA user_version is the number of steps that it has had.
//
// A step that has been released never changes. To change a table or an encoding,
// add one.
type format struct {
	file       string
	migrations []migration
}

// migration is one step. It is all done or not at all, whenever gander is killed.
type migration func(*sql.Tx) error

func statements(text string) migration {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(text)
		return err
	}
}

func (f format) version() int { return len(f.migrations) }

func (f format) path(dir string) string { return filepath.Join(dir, f.file) }

// ErrNewer is a store that a later gander wrote.
var ErrNewer = errors.New("was written by a newer gander")

func (f format) refuseNewer(path string, version int) error {
	if version <= f.version() {
		return nil
	}
	return fmt.Errorf("%s %w (format %d; this one reads %d): upgrade gander, or set GANDER_HOME to start afresh elsewhere", path, ErrNewer, version, f.version())
}

// CheckVersion returns ErrNewer if either file in dir is of a later format. It
// reads the headers itself, because even opening a database can change it, so
// it must not be called by a process that has the store open.
func CheckVersion(dir string) error {
	for _, f := range []format{userDataFormat, sessionsFormat} {
		if err := f.refuseNewer(f.path(dir), versionInHeader(f.path(dir))); err != nil {
			return err
		}
	}
	return nil
}

// versionInHeader is 0 for a file that is no database. Opening it will say why.
func versionInHeader(path string) int {
	const magic, versionAt = "SQLite format 3\x00", 60
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	var header [versionAt + 4]byte
	if _, err := io.ReadFull(file, header[:]); err != nil || string(header[:len(magic)]) != magic {
		return 0
	}
	return int(binary.BigEndian.Uint32(header[versionAt:]))
}

// upgrade gives the database the steps that it lacks.
func (d database) upgrade(f format) error {
	var version int
	if err := d.db.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil || version == f.version() {
		return d.named(err)
	}
	if err := f.refuseNewer(d.path, version); err != nil {
		return err
	}
	if err := d.exec(`PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	if err := d.migrate(f, max(version, 0), f.version()); err != nil {
		return err
	}
	_ = d.Flush() // it puts the version in the header, as closing the file will
	return nil
}

// migrate runs the steps between two versions, each in its own transaction.
func (d database) migrate(f format, from, to int) error {
	for version := from + 1; version <= to; version++ {
		if err := d.write(func(tx *sql.Tx) error {
			if err := f.migrations[version-1](tx); err != nil {
				if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code()&0xff == sqlite3.SQLITE_CONSTRAINT {
					err = fmt.Errorf("%w: %s", errDamaged, e.Error()) // no gander wrote such a row
				}
				return fmt.Errorf("upgrading to format %d: %w", version, err)
			}
			_, err := tx.Exec(fmt.Sprint(`PRAGMA user_version = `, version))
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}
