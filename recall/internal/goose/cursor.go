package goose

import (
	"strconv"
	"strings"

	"gander/recall/internal/session"
)

// Cursor is what goose's sources put in a session.Cursor.
type Cursor struct {
	Rows  int64  // the number of rows, or a file's size
	Last  int64  // the last row's id, or a file's modification time
	Stamp string // tells that row from another store's row of the same id
}

// Encode writes it as ROWS:LAST:STAMP, a form that is stored.
func (c Cursor) Encode() session.Cursor {
	return session.Cursor(strconv.FormatInt(c.Rows, 10) + ":" + strconv.FormatInt(c.Last, 10) + ":" + c.Stamp)
}

// ParseCursor is the inverse of Encode. ok is false for another source's cursor.
func ParseCursor(cursor session.Cursor) (c Cursor, ok bool) {
	rows, rest, _ := strings.Cut(string(cursor), ":")
	last, stamp, ok := strings.Cut(rest, ":")
	var err1, err2 error
	c.Rows, err1 = strconv.ParseInt(rows, 10, 64)
	c.Last, err2 = strconv.ParseInt(last, 10, 64)
	if c.Stamp = stamp; !ok || err1 != nil || err2 != nil {
		return Cursor{}, false
	}
	return c, true
}

// decode reads one of goose's own cursors.
func decode(cursor session.Cursor) Cursor {
	c, _ := ParseCursor(cursor) // the zero Cursor matches no rows
	return c
}
