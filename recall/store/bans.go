package store

import (
	"database/sql"

	"gander/recall/history"
)

// Ban keeps a session out of the index: everywhere if it was forgotten, or in
// one source if another's copy has superseded it.
type Ban struct {
	Source string `json:"source"`
	history.Key
}

// Bans lists every ban.
func (k *Kept) Bans() ([]Ban, error) {
	return collect(k.database, func(b *Ban) []any { return []any{&b.Source, &b.ID, &b.Created} }, `SELECT source, id, created FROM bans`)
}

// AddBans stores bans.
func (k *Kept) AddBans(bans []Ban) error {
	return k.writeLasting(func(tx *sql.Tx) error { return insertBans(tx, bans) })
}

func insertBans(tx *sql.Tx, bans []Ban) error {
	for _, b := range bans {
		if _, err := tx.Exec(`INSERT OR IGNORE INTO bans VALUES (?, ?, ?)`, b.Source, b.ID, b.Created); err != nil {
			return err
		}
	}
	return nil
}
