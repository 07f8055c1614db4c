package store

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

func (k *Kept) sparePath() string { return k.path + ".spare.json" }

func (k *Kept) restore() error {
	var s spare
	if data, err := os.ReadFile(k.sparePath()); err != nil || json.Unmarshal(data, &s) != nil {
		return nil //nolint:nilerr // there is nothing to restore from
	}
	return k.write(func(tx *sql.Tx) error {
		for _, n := range s.Notes {
			if _, err := tx.Exec(`INSERT INTO notes VALUES (?, ?, ?, ?)`, n.ID, n.Project, n.Text, n.Time); err != nil {
				return err
			}
		}
		return insertBans(tx, s.Bans)
	})
}

// writeLasting makes a change to the notes or bans, and does not return until
// both copies are on the disk.
func (k *Kept) writeLasting(change func(*sql.Tx) error) error {
	k.spareMu.Lock()
	defer k.spareMu.Unlock()
	if err := k.write(change); err != nil {
		return err
	}
	notes, err1 := k.Notes()
	bans, err2 := k.Bans()
	data, err3 := json.Marshal(spare{notes, bans})
	if err := errors.Join(err1, err2, err3, k.Flush()); err != nil {
		return err
	}
	return WriteFile(k.sparePath(), true, data)
}
