package storage

import (
	"database/sql"

	"gander/recall/internal/session"
)

// Note is something the user asked to be remembered. One with no project is for all.
type Note struct {
	ID      int64  `json:"id"`
	Project string `json:"project"`
	Text    string `json:"text"`
	Time    int64  `json:"time"`
	// Place is its project, wherever that is now. Project is where that was.
	Place session.Place `json:"place,omitempty"`
}

// Notes lists every note, newest first.
func (u *UserData) Notes() ([]Note, error) {
	return collect(u.database, func(n *Note) []any { return []any{&n.ID, &n.Project, &n.Text, &n.Time, (*int64)(&n.Place)} },
		`SELECT id, project, text, time, place FROM notes ORDER BY id DESC`)
}

// AddNote stores a note and returns it with its id.
func (u *UserData) AddNote(n Note) (Note, error) {
	err := u.writeDurably(func(tx *sql.Tx) error {
		return tx.QueryRow(`INSERT INTO notes (project, text, time, place) VALUES (?, ?, ?, ?) RETURNING id`, n.Project, n.Text, n.Time, n.Place).Scan(&n.ID)
	})
	return n, err
}

// RemoveNote deletes a note.
func (u *UserData) RemoveNote(id int64) error {
	return u.writeDurably(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM notes WHERE id = ?`, id)
		return err
	})
}
