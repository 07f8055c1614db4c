package goose

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"gander/recall/internal/session"
)

const (
	// batchRows keeps each read short: an open read holds up goose's checkpoint.
	batchRows = 256
	// Listing everything beats asking session by session once manyChanged have
	// changed, and a quarter of all.
	manyChanged = 200
	// A session of manyRows is not counted again when it grows. If its last row is still
	// there so are the others, unless they were deleted by hand, which an audit finds.
	manyRows = 256
)

// Database is a sessions.db of any schema version.
type Database struct {
	path   string
	suffix string // is added to each session's id

	terminals sync.Map // the keys of the sessions of `goose term`

	mu   sync.Mutex
	conn *connection

	// What List last saw. Only one goroutine lists.
	listed    os.FileInfo
	listedAt  time.Time
	lastRow   int64
	rowHashes map[string]uint64 // of each session's row, by id
	long      map[string]Cursor // of the sessions of manyRows, by id
}

// NewDatabase names a store, which need not exist yet.
func NewDatabase(path string) *Database { return &Database{path: path} }

// NewOtherDatabase names the store of a goose with other folders than the
// installed one. Ids collide between stores, so its sessions' ids end in a tag.
func NewOtherDatabase(path string) *Database {
	return &Database{path: path, suffix: fmt.Sprintf("%s%04x", session.StoreTag, uint16(crc32.ChecksumIEEE([]byte(path))))}
}

// own is the id that goose has for a session.
func (d *Database) own(id string) string { return strings.TrimSuffix(id, d.suffix) }

// Origin has the database file as its path.
func (d *Database) Origin() session.Origin {
	return session.Origin{Agent: Agent, Format: DatabaseFormat, Path: d.path}
}

// Stamp covers the database and its WAL. An empty WAL, which merely opening
// the store creates, counts as none.
func (d *Database) Stamp() session.Stamp {
	var stamp session.Stamp
	path := d.path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved // the WAL lies beside a link's target
	}
	for _, path := range []string{path, path + "-wal"} {
		if info, err := os.Stat(path); err == nil && info.Size() > 0 {
			stamp.Size += info.Size()
			stamp.Modified = max(stamp.Modified, info.ModTime().UnixNano())
		}
	}
	return stamp
}

// Close lets go of the store until it is next used.
func (d *Database) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.disconnect()
}

func (d *Database) disconnect() error {
	c := d.conn
	if c == nil {
		return nil
	}
	d.conn = nil
	c.users.Wait()
	return c.db.Close()
}

// use runs f on a connection to the file that is at the path now. SQLite would
// go on reading a replaced file, and trusts its cache over a restored one.
func (d *Database) use(f func(*connection) error) error {
	c, err := d.acquire()
	if err != nil {
		return err
	}
	defer c.users.Done()
	if err = f(c); err != nil && !errors.Is(err, sql.ErrNoRows) && !errors.Is(err, context.Canceled) {
		c.failed.Store(true) // perhaps the schema has changed
	}
	return err
}

// ask is use for an f that can be run again. It is, on a fresh connection, in
// case goose has changed its schema under the old one's statements.
func (d *Database) ask(f func(*connection) error) error {
	err := d.use(f)
	if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code() == sqlite3.SQLITE_ERROR {
		return d.use(f)
	}
	return err
}

func (d *Database) acquire() (*connection, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	file, err := os.Stat(d.path)
	if c := d.conn; c != nil && (err != nil || c.failed.Load() || !os.SameFile(file, c.file) || !file.ModTime().Equal(c.file.ModTime())) {
		_ = d.disconnect() // a read-only connection has nothing to lose
	}
	if err == nil && d.conn == nil {
		d.conn, err = connect(d.path, file)
	}
	if err != nil {
		return nil, err
	}
	d.conn.users.Add(1)
	return d.conn, nil
}

// List finds what changed from the new rows and the sessions' update times,
// at a cost that does not grow with the store.
func (d *Database) List(_ context.Context, everything bool) (session.Listing, error) {
	var listing session.Listing
	began := time.Now()
	err := d.ask(func(c *connection) error {
		var lastRow int64
		if err := c.lastRow.QueryRow().Scan(&lastRow); err != nil {
			return err
		}
		var err error
		listing = session.Listing{Complete: everything || d.listed == nil || !os.SameFile(d.listed, c.file) || lastRow < d.lastRow, Position: lastRow}
		if !listing.Complete {
			listing.Heads, listing.Complete, err = d.listChanged(c)
		}
		if listing.Complete && err == nil {
			listing.Heads, err = d.listAll(c)
		}
		if err == nil {
			d.listed, d.listedAt, d.lastRow = c.file, began, lastRow
		}
		return err
	})
	if err != nil {
		d.listed = nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return session.Listing{Complete: true}, nil
	}
	return listing, err
}

// listChanged gives up, with needAll, if sessions were deleted or very many changed.
func (d *Database) listChanged(c *connection) (heads []session.Head, needAll bool, err error) {
	changed := map[string]sessionRow{}
	sessions := 0
	since := d.listedAt.Add(-2 * time.Second).UTC().Format(time.DateTime) // update times are whole seconds
	err = each(c.changed, func(rows *sql.Rows) error {
		row, mark, err := scanSession(rows)
		switch {
		case mark >= 0:
			sessions = mark
		case mark == hasNewRows || d.rowHashes[row.id] != row.hash():
			changed[row.id] = row
		}
		return err
	}, d.lastRow, since)
	if err != nil || len(changed) > max(manyChanged, len(d.rowHashes)/4) {
		return nil, true, err
	}
	for id, row := range changed {
		cursor, err := c.cursorAfter(id, d.long[id])
		if err != nil {
			return nil, false, err
		}
		heads = append(heads, d.note(row, cursor))
	}
	return heads, sessions != len(d.rowHashes), nil
}

func (d *Database) listAll(c *connection) ([]session.Head, error) {
	cursors := map[string]Cursor{}
	err := each(c.cursors, func(rows *sql.Rows) error {
		var id string
		var cursor Cursor
		err := rows.Scan(&id, &cursor.Rows, &cursor.Last, &cursor.Stamp)
		cursors[id] = cursor
		return err
	})
	if err != nil {
		return nil, err
	}
	var heads []session.Head
	d.rowHashes, d.long = make(map[string]uint64, len(cursors)), map[string]Cursor{}
	err = each(c.heads, func(rows *sql.Rows) error {
		row, _, err := scanSession(rows)
		heads = append(heads, d.note(row, cursors[row.id]))
		return err
	})
	return heads, err
}

// note keeps what List has seen of a session, and returns its head.
func (d *Database) note(row sessionRow, cursor Cursor) session.Head {
	d.rowHashes[row.id] = row.hash()
	if delete(d.long, row.id); cursor.Rows >= manyRows {
		d.long[row.id] = cursor
	}
	return d.head(row, cursor)
}

// cursor describes a session's rows from one row id to another.
func (c *connection) cursor(id string, from, to int64) (cursor Cursor, err error) {
	err = c.cursorOf.QueryRow(id, from, to).Scan(&cursor.Rows, &cursor.Last, &cursor.Stamp)
	return cursor, err
}

// cursorAfter describes all of a session's rows, and counts only those after an earlier cursor if that holds.
func (c *connection) cursorAfter(id string, earlier Cursor) (Cursor, error) {
	if earlier.Rows == 0 || !c.endsAt(id, earlier) {
		return c.cursor(id, math.MinInt64, math.MaxInt64)
	}
	now, err := c.cursor(id, earlier.Last, math.MaxInt64)
	now.Rows += earlier.Rows - 1
	return now, err
}

// endsAt reports whether a session still has the last row of a cursor.
func (c *connection) endsAt(id string, read Cursor) bool {
	last, err := c.cursor(id, read.Last, read.Last)
	return err == nil && last == Cursor{1, read.Last, read.Stamp}
}

// Read reads only the new rows if the earlier ones are all still there.
func (d *Database) Read(ctx context.Context, head session.Head, earlier *session.Session) (*session.Session, error) {
	want := decode(head.Cursor)
	s, err := d.resume(earlier, want)
	if err != nil {
		return nil, err
	}
	read := decode(s.Cursor)
	resumed, compacted := read.Rows > 0, false
	var reader rowReader
	add := (*message).addTo
	if _, terminal := d.terminals.Load(head.Key); terminal {
		add = new(shellLog).add
	}
	for more := true; more && read.Last < want.Last; {
		before := read.Rows
		err := d.use(func(c *connection) error {
			return each(c.rows, func(rows *sql.Rows) error {
				m, err := reader.scan(rows)
				add(m, recorder(s))
				compacted = compacted || m.summarises()
				read.Rows, read.Last = read.Rows+1, int64(reader.id)
				return err
			}, d.own(head.ID), read.Last, want.Last, batchRows)
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		more = read.Rows-before == batchRows
	}
	if resumed && compacted { // the earlier rows have been marked in place
		return d.Read(ctx, head, nil)
	}
	// If goose rewrote the session meanwhile, this differs from every listing.
	want.Rows = read.Rows
	s.Head = head
	s.Cursor, s.Size = want.Encode(), want.Rows
	return s, nil
}

// resume returns earlier if reading can go on from it, or else an empty session.
func (d *Database) resume(earlier *session.Session, want Cursor) (*session.Session, error) {
	if earlier == nil || earlier.Origin != d.Origin() {
		return &session.Session{}, nil
	}
	id, read, holds := d.own(earlier.ID), decode(earlier.Cursor), false
	err := d.use(func(c *connection) error {
		added, err := c.cursor(id, read.Last+1, want.Last)
		holds = err == nil && read.Last <= want.Last && read.Rows+added.Rows == want.Rows && c.endsAt(id, read)
		return err
	})
	if !holds {
		return &session.Session{}, err
	}
	earlier.Unchanged = len(earlier.Entries)
	return earlier, err
}

// Holds checks the session's last row. Deleting, clearing, compacting and
// editing all remove it, and goose never uses a row id twice.
func (d *Database) Holds(key session.Key, read session.Cursor) bool {
	var created, stamp string
	cursor := decode(read)
	err := d.use(func(c *connection) error {
		return c.holds.QueryRow(d.own(key.ID), cursor.Last).Scan(&created, &stamp)
	})
	return err == nil && parseTime(created) == key.Created && stamp == cursor.Stamp
}
