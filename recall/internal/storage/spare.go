package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"os"
)

// spare is a second copy of the notes and bans, to restore a damaged file from.
type spare struct {
	Notes []Note `json:"notes"`
	Bans  []Ban  `json:"bans"`
}

func (u *UserData) sparePath() string { return u.path + ".spare.json" }

func (u *UserData) restore() error {
	var s spare
	if data, err := os.ReadFile(u.sparePath()); err != nil || json.Unmarshal(data, &s) != nil {
		return nil //nolint:nilerr // there is nothing to restore from
	}
	return u.write(func(tx *sql.Tx) error {
		for _, n := range s.Notes {
			if _, err := tx.Exec(`INSERT INTO notes VALUES (?, ?, ?, ?)`, n.ID, n.Project, n.Text, n.Time); err != nil {
				return err
			}
		}
		return insertBans(tx, s.Bans)
	})
}

// writeDurably makes a change to the notes or bans, and does not return until
// both copies are on the disk.
func (u *UserData) writeDurably(change func(*sql.Tx) error) error {
	u.spareMu.Lock()
	defer u.spareMu.Unlock()
	if err := u.write(change); err != nil {
		return err
	}
	notes, err1 := u.Notes()
	bans, err2 := u.Bans()
	data, err3 := json.Marshal(spare{notes, bans})
	if err := errors.Join(err1, err2, err3, u.Flush()); err != nil {
		return err
	}
	return WriteFile(u.sparePath(), true, data)
}
