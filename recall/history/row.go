package history

import (
	"cmp"
	"database/sql"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-faster/jx"
)

// rowReader decodes rows, reusing its buffers.
type rowReader struct {
	id      int64
	decoder jx.Decoder
	message message
}

func (r *rowReader) scan(rows *sql.Rows) (*message, error) {
	var metadata, content sql.RawBytes
	var assistant sql.NullBool
	var created int64
	var size int
	err := rows.Scan(&r.id, &assistant, &created, &metadata, &size, &content)
	m := r.decode(assistant.Bool, content, metadata, size)
	m.time = unixSeconds(created)
	return m, err
}

// decode reads a row whose whole content is size bytes.
func (r *rowReader) decode(assistant bool, content, metadata []byte, size int) *message {
	m := &r.message
	if *m = (message{blocks: m.blocks[:0]}); assistant {
		m.role = "assistant"
	}
	r.decoder.ResetBytes(metadata)
	if _ = m.metadata(&r.decoder); m.hidden { // unreadable metadata means visible, as in goose
		return m
	}
	var err error
	if size > maxRow {
		content, err = closeJSON(content)
	}
	if err == nil {
		r.decoder.ResetBytes(content)
		m.blocks, err = parseBlocks(&r.decoder, m.blocks)
	}
	m.broken = err != nil
	return m
}

// sessionRow is a row of goose's sessions table.
type sessionRow struct{ id, created, name, description, dir, kind, updated string }

func scanSession(rows *sql.Rows) (r sessionRow, hasNewRows bool, err error) {
	err = rows.Scan(&r.id, &r.created, &r.name, &r.description, &r.dir, &r.kind, &r.updated, &hasNewRows)
	return r, hasNewRows, err
}

var rowSeed = maphash.MakeSeed()

func (r sessionRow) hash() uint64 { return maphash.Comparable(rowSeed, r) }

func (r sessionRow) head(source string, cursor Cursor) Head {
	return Head{
		Key: Key{r.id, parseTime(r.created)}, Source: source, Title: cmp.Or(title(r.name), title(r.description)),
		Dir: r.dir, Cursor: cursor, Ignored: ignored(r.kind),
	}
}

func ignored(sessionType string) bool {
	return slices.Contains([]string{"hidden", "sub_agent", "scheduled"}, sessionType)
}

func title(name string) string {
	if name == "CLI Session" || name == "New Chat" {
		return ""
	}
	return Clean(strings.TrimSpace(name), maxTitle)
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
