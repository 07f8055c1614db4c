package storage

import (
	"database/sql"

	"gander/recall/internal/session"
)

// Ban keeps a session out of the index: everywhere if it was forgotten, or in
// one source if another's copy has superseded it.
type Ban struct {
	Source string `json:"source"`
	session.Key
}

// Bans lists every ban.
func (u *UserData) Bans() ([]Ban, error) {
	return collect(u.database, func(b *Ban) []any { return []any{&b.Source, &b.ID, &b.Created} }, `SELECT source, id, created FROM bans`)
}

// AddBans stores bans.
func (u *UserData) AddBans(bans []Ban) error {
	return u.writeDurably(func(tx *sql.Tx) error { return insertBans(tx, bans) })
}

func insertBans(tx *sql.Tx, bans []Ban) error {
	for _, b := range bans {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO bans VALUES (?, ?, ?)`, b.Source, b.ID, b.Created); err != nil {
			return err
		}
	}
	return nil
}
