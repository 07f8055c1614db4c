package storage

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"

	"gander/recall/internal/session"
)

// Erasure is all that one forget or exclusion takes out of the user's data.
type Erasure struct {
	Bans []Ban
	// Placements replace those of their keys. One with no stays is only removed.
	Placements []Placement
	// Quoted are the sessions, and Projects the projects, that leave the journal.
	Quoted   []session.Key
	Projects []string
	Archived []session.Key
	Notes    []int64
}

// Erase makes an erasure, all or none. From then on a scrub is owed.
func (u *UserData) Erase(e Erasure) error {
	return u.write(func(tx *sql.Tx) error {
		b := batch{tx: tx, err: errors.Join(insertBans(tx, e.Bans), insertPlaces(tx, nil, e.Placements), deleteKeys(tx, e.Archived, "deleted"))}
		b.eraseFromJournal(e.Quoted, e.Projects)
		for _, id := range e.Notes {
			b.exec(`DELETE FROM notes WHERE id = ?`, id)
		}
		b.exec(`UPDATE upkeep SET scrub = 1`)
		return b.err
	})
}

// OwesScrub reports whether erased text may still be in some file of gander's.
func (u *UserData) OwesScrub() (owed bool, err error) {
	err = u.db.QueryRow(`SELECT scrub FROM upkeep`).Scan(&owed)
	return owed, u.named(err)
}

// FinishScrub takes erased text out of this file and its copies. The caller has seen
// to all the others, so no scrub is owed afterwards.
func (u *UserData) FinishScrub() error {
	if err := os.Remove(u.path + ".damaged"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := errors.Join(u.writeSpare(), u.Scrub()); err != nil {
		return err
	}
	return u.exec(`UPDATE upkeep SET scrub = 0`)
}
