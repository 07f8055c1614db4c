// Package store is what the rest of gander sees of its two databases: the
// journal, notes and totals. The files themselves are recall/internal/storage's.
package store

import (
	"gander/recall/internal/storage"
)

// DeletedFor is how long a session that goose deleted stays readable.
const DeletedFor = storage.DeletedFor

// ErrNewer is a store that a later gander wrote.
var ErrNewer = storage.ErrNewer

// CheckVersion returns ErrNewer if either file in dir is of a later format. It
// must not be called by a process that has the store open.
func CheckVersion(dir string) error { return storage.CheckVersion(dir) }

// Damaged reports whether err means that a file's contents are corrupt.
func Damaged(err error) bool { return storage.Damaged(err) }

// HasUserData reports whether dir has the file of notes and the forget list.
func HasUserData(dir string) bool { return storage.HasUserData(dir) }

// Note is something the user asked to be remembered. One with no project is for all.
type Note struct {
	ID      int64  `json:"id"`
	Project string `json:"project"`
	Text    string `json:"text"`
	Time    int64  `json:"time"`
}

// NoteOf is for package recall.
func NoteOf(n storage.Note) Note { return Note{n.ID, n.Project, n.Text, n.Time} }

// Totals counts what is indexed.
type Totals struct {
	Sessions int `json:"sessions"`
	Messages int `json:"messages"`
	Skipped  int `json:"skipped"` // rows, lines and blocks that could not be understood
	Cut      int `json:"cut"`     // texts that were over a limit
}
