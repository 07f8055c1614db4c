package goose

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	_ "modernc.org/sqlite" // the database/sql driver

	"gander/recall/internal/dsn"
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
	statements
}

var errAbsent = fmt.Errorf("no store yet: %w", fs.ErrNotExist)

func connect(path string, file os.FileInfo) (*connection, error) {
	if file.IsDir() {
		return nil, errors.New("it is a folder, not a database")
	}
	db, err := sql.Open("sqlite", dsn.Of(path, fmt.Sprintf("mode=ro&_pragma=busy_timeout(%d)&_pragma=cache_size(-256)", busyMillis)))
	if err != nil {
		return nil, err
	}
	db.SetConnMaxIdleTime(idleClose)
	db.SetMaxIdleConns(4)
	db.SetMaxOpenConns(8)
	c := &connection{db: db, file: file}
	if err := c.prepare(db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return c, nil
}

// each runs a query and scans each of its rows.
func each(stmt *sql.Stmt, scan func(*sql.Rows) error, args ...any) error {
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
