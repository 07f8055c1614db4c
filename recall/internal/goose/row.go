package goose

import (
	"cmp"
	"database/sql"
	"hash/maphash"
	"html"
	"slices"
	"strconv"
	"strings"
	"time"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/session"
)

// rowReader decodes rows, reusing its buffers.
type rowReader struct {
	id, assistant, created, size integer
	metadata, content            sql.RawBytes

	decoder jsonscan.Scanner
	message message
}

// integer is a column in which NULL is 0. database/sql would fill an int64 by
// printing the number and parsing it again.
type integer int64

func (i *integer) Scan(value any) error {
	n, _ := value.(int64)
	*i = integer(n)
	return nil
}

func (r *rowReader) scan(rows *sql.Rows) (*message, error) {
	err := rows.Scan(&r.id, &r.assistant, &r.created, &r.metadata, &r.size, &r.content)
	m := r.decode(r.assistant != 0, r.content, r.metadata, int(r.size))
	m.time = unixSeconds(int64(r.created))
	return m, err
}

// decode reads a row whose whole content is size bytes.
func (r *rowReader) decode(assistant bool, content, metadata []byte, size int) *message {
	m := &r.message
	*m = message{blocks: m.blocks[:0]}
	if assistant {
		m.role = "assistant"
	}
	r.decoder.Reset(metadata)
	_ = m.metadata(&r.decoder) // unreadable metadata means visible, as in goose
	if m.hidden {
		if m.context {
			m.dir = workingDirectory(&r.decoder, content)
		}
		return m
	}
	var err error
	if size > maxRow {
		content, err = jsonscan.Close(content)
	}
	if err == nil {
		r.decoder.Reset(content)
		m.blocks, err = parseBlocks(&r.decoder, m.blocks)
	}
	m.broken = err != nil
	return m
}

// workingDirectory reads the folder that a turn context names, ahead of any other text in it.
func workingDirectory(d *jsonscan.Scanner, content []byte) string {
	d.Reset(content)
	blocks, _ := parseBlocks(d, nil) // one that cannot be read names none
	if len(blocks) == 0 {
		return ""
	}
	_, rest, _ := strings.Cut(blocks[0].text, "<working-directory>")
	dir, _, closed := strings.Cut(rest, "</working-directory>")
	if !closed {
		return ""
	}
	return strings.Clone(html.UnescapeString(dir))
}

// sessionRow is a row of goose's sessions table.
type sessionRow struct{ id, created, name, description, dir, kind, updated, archived string }

func scanSession(rows *sql.Rows) (r sessionRow, mark int, err error) {
	err = rows.Scan(&r.id, &r.created, &r.name, &r.description, &r.dir, &r.kind, &r.updated, &r.archived, &mark)
	return r, mark, err
}

var rowSeed = maphash.MakeSeed()

func (r sessionRow) hash() uint64 { return maphash.Comparable(rowSeed, r) }

func (d *Database) head(r sessionRow, cursor Cursor) session.Head {
	if r.kind == "terminal" {
		d.terminals.Store(session.Key{ID: r.id + d.suffix, Created: parseTime(r.created)}, true)
	}
	return session.Head{
		Key: session.Key{ID: r.id + d.suffix, Created: parseTime(r.created)}, Origin: d.Origin(), Title: cmp.Or(title(r.name), title(r.description)),
		Dir: r.dir, Cursor: cursor.Encode(), Size: cursor.Rows, Recency: cursor.Last, Ignored: ignored(r.kind), Archived: r.archived != "",
	}
}

func ignored(sessionType string) bool {
	return slices.Contains([]string{"hidden", "sub_agent", "scheduled"}, sessionType)
}

func title(name string) string {
	if name == "CLI Session" || name == "New Chat" {
		return ""
	}
	return session.CleanTitle(name)
}

// parseTime returns 0 for a time it cannot read.
func parseTime(text string) int64 {
	for _, layout := range []string{time.DateTime, time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Unix()
		}
	}
	n, _ := strconv.ParseInt(text, 10, 64)
	return unixSeconds(n)
}

// unixSeconds accepts the milliseconds that some versions of goose wrote.
func unixSeconds(t int64) int64 {
	const year5138 = 1e11
	for t > year5138 {
		t /= 1000
	}
	return t
}
