package agents

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"os"
	"slices"

	_ "modernc.org/sqlite" // the driver

	"gander/recall/internal/dsn"
	"gander/recall/internal/prose"
)

var errUnknownTables = errors.New("it has none of opencode's tables of sessions")

// database is opencode's SQLite file, and one of the two sets of tables in it. The file also
// holds credentials, so nothing is asked of any other table.
type database struct {
	file   string
	second bool // the tables are those of opencode 2
}

func (d database) path() string { return d.file }

// use opens a database for one job. With no log beside it nothing is writing, and reading
// it as immutable leaves no files in opencode's folder.
func use(path string, job func(*sql.DB) error) error {
	options := "mode=ro&_pragma=busy_timeout(500)"
	if _, err := os.Stat(path + "-wal"); err != nil {
		options += "&immutable=1"
	}
	db, err := sql.Open("sqlite", dsn.Of(path, options))
	if err != nil {
		return err
	}
	return errors.Join(job(db), db.Close())
}

// eachRow scans each row into some fields, and then calls visit, until that returns false.
func eachRow(ctx context.Context, db *sql.DB, fields []any, visit func() bool, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if rows.Scan(fields...) == nil && !visit() { // an odd row costs only itself
			break
		}
	}
	return rows.Err()
}

// chatsIn lists a database's chats. settled gives an extent that need not be taken again.
func chatsIn(ctx context.Context, path string, settled func(chat) (extent, bool)) (all []chat, err error) {
	err = use(path, func(db *sql.DB) error {
		var name string
		var tables []string
		if err := eachRow(ctx, db, []any{&name}, func() bool { tables = append(tables, name); return true }, `SELECT name FROM sqlite_master WHERE type = 'table'`); err != nil {
			return err
		}
		d := database{path, slices.Contains(tables, "session_v2") && slices.Contains(tables, "session_message")}
		if !d.second && (!slices.Contains(tables, "session") || !slices.Contains(tables, "part")) {
			if len(tables) == 0 {
				return nil
			}
			return errUnknownTables
		}
		for _, d := range slices.Compact([]database{d, {path, d.second && !slices.Contains(tables, "part")}}) {
			if all, err = d.appendChats(ctx, db, all, settled); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil && prose.ContainsAny(err.Error(), "no such column", "not a database") {
		err = errUnknownTables
	}
	return all, err
}

func (d database) appendChats(ctx context.Context, db *sql.DB, all []chat, settled func(chat) (extent, bool)) ([]chat, error) {
	table, known := "session", map[string]bool{}
	if d.second {
		table = "session_v2"
	}
	for _, c := range all {
		known[c.id] = true
	}
	c, from := chat{store: d}, len(all)
	var revert []byte
	err := eachRow(ctx, db, []any{&c.id, &c.dir, &c.title, &c.created, &c.updated, &c.archived, &c.helper, &revert}, func() bool {
		if c.undone = value(revert).object().text("messageID"); !known[c.id] {
			all = append(all, c)
		}
		return true
	}, `SELECT id, directory, coalesce(title, ''), time_created, time_updated, time_archived IS NOT NULL, parent_id IS NOT NULL, revert FROM `+table)
	for i := from; i < len(all) && err == nil; i++ {
		var same bool
		if all[i].extent, same = settled(all[i]); !same && !all[i].helper {
			all[i].extent, err = d.extent(ctx, db, all[i].id, math.MaxInt64)
		}
	}
	return all, err
}

func (d database) extent(ctx context.Context, db *sql.DB, id string, before int64) (e extent, err error) {
	query := `SELECT count(*), coalesce(min(m.time_created), 0), coalesce(max(max(m.time_updated, coalesce(p.time_updated, 0))), 0)
		FROM message m LEFT JOIN part p ON p.message_id = m.id WHERE m.session_id = ? AND m.time_created < ?`
	if d.second {
		query = `SELECT count(*), coalesce(min(time_created), 0), coalesce(max(time_updated), 0) FROM session_message WHERE session_id = ? AND time_created < ?`
	}
	err = db.QueryRowContext(ctx, query, id, before).Scan(&e.rows, &e.first, &e.latest)
	return e, err
}

func (d database) before(ctx context.Context, id string, time int64) (e extent, err error) {
	err = use(d.file, func(db *sql.DB) error {
		e, err = d.extent(ctx, db, id, time)
		return err
	})
	return e, err
}

func (d database) messages(ctx context.Context, id string, from int64, visit func(message) bool) error {
	return use(d.file, func(db *sql.DB) error {
		var m message
		var data []byte
		if d.second {
			return eachRow(ctx, db, []any{&m.id, &m.role, &m.time, &data}, func() bool {
				m.parts = partsOf(m.role, data)
				return visit(m)
			}, `SELECT id, type, time_created, data FROM session_message WHERE session_id = ? AND time_created >= ? ORDER BY seq`, id, from)
		}
		var failed error
		err := eachRow(ctx, db, []any{&m.id, &m.time, &data}, func() bool {
			var part []byte
			m.role, m.parts = roleOf(data), nil
			failed = eachRow(ctx, db, []any{&part}, func() bool {
				m.parts = append(m.parts, value(part).object())
				return true
			}, `SELECT data FROM part WHERE message_id = ? ORDER BY id`, m.id)
			return failed == nil && visit(m)
		}, `SELECT id, time_created, data FROM message WHERE session_id = ? AND time_created >= ? ORDER BY time_created, id`, id, from)
		return errors.Join(err, failed)
	})
}

// roleOf is "" for a compaction's summary.
func roleOf(data value) string {
	if o := data.object(); !o.flag("summary") {
		return o.text("role")
	}
	return ""
}

// partsOf gives a message of opencode 2 the parts that it would have had before.
func partsOf(role string, data value) (parts []object) {
	switch o := data.object(); role {
	case "user":
		return []object{{{"type", value(`"text"`)}, {"text", o.get("text")}}}
	case "assistant":
		for _, part := range o.get("content").items() {
			parts = append(parts, part.object())
		}
	}
	return parts
}
