package storage

import (
	"database/sql"
	"errors"
	"slices"

	"gander/recall/internal/session"
)

// Steering is what the user has said is not to be offered.
type Steering struct {
	// Muted are the sessions that only a question finds, the last muted first.
	Muted []session.Key `json:"muted,omitempty"`
	// Dismissed are the ids of suggested rules. They hold none of the words.
	Dismissed []string `json:"dismissed,omitempty"`
}

// Steering reads it all.
func (u *UserData) Steering() (Steering, error) {
	muted, err1 := collect(u.database, func(k *session.Key) []any { return []any{&k.ID, &k.Created} }, `SELECT id, created FROM muted ORDER BY rowid DESC`)
	dismissed, err2 := collect(u.database, func(id *string) []any { return []any{id} }, `SELECT id FROM dismissed`)
	return Steering{muted, dismissed}, errors.Join(err1, err2)
}

// AddSteering stores some more.
func (u *UserData) AddSteering(s Steering) error {
	return u.writeDurably(func(tx *sql.Tx) error { return insertSteering(tx, s) })
}

func insertSteering(tx *sql.Tx, s Steering) error {
	for _, key := range slices.Backward(s.Muted) {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO muted VALUES (?, ?)`, key.ID, key.Created); err != nil {
			return err
		}
	}
	for _, id := range s.Dismissed {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO dismissed VALUES (?)`, id); err != nil {
			return err
		}
	}
	return nil
}

// Unmute takes a session off the list.
func (u *UserData) Unmute(key session.Key) error {
	return u.writeDurably(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM muted WHERE id = ? AND created = ?`, key.ID, key.Created)
		return err
	})
}
