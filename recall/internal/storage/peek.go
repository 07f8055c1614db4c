package storage

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"

	"gander/recall/internal/dsn"
	"gander/recall/internal/session"
)

// PeekRecords lists the sessions in dir, and changes nothing there: an older
// daemon may still be using the file. It copies the one table into memory, and
// upgrades the copy.
func PeekRecords(dir string) ([]session.Record, error) {
	if err := CheckVersion(dir); err != nil {
		return nil, err
	}
	path := sessionsFormat.path(dir)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	db, err := sql.Open("sqlite", "file::memory:?_pragma=busy_timeout(1000)")
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	db.SetMaxOpenConns(1) // each connection would have a memory of its own
	copied := database{db, path}
	if err := copied.copySessions(); err != nil {
		return nil, err
	}
	return copied.records()
}

func (d database) copySessions() error {
	if err := d.exec(`ATTACH ? AS stored`, dsn.Of(d.path, "mode=ro")); err != nil {
		return err
	}
	var version int
	if err := d.db.QueryRow(`PRAGMA stored.user_version`).Scan(&version); err != nil {
		return d.named(err)
	}
	if err := sessionsFormat.refuseNewer(d.path, version); err != nil {
		return err
	}
	if version > 0 { // or else it is only just being made
		if err := d.migrate(sessionsFormat, 0, version); err != nil {
			return err
		}
		if err := d.exec(`INSERT INTO main.sessions SELECT * FROM stored.sessions; DETACH stored`); err != nil {
			return err
		}
	}
	return d.migrate(sessionsFormat, max(version, 0), sessionsFormat.version())
}
