package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"os"
)

// spare is a second copy of what could not be worked out again, to restore a damaged
// file from. The index has the place of each session that has never moved.
type spare struct {
	Notes  []Note      `json:"notes"`
	Bans   []Ban       `json:"bans"`
	Places []Place     `json:"places,omitempty"`
	Moved  []Placement `json:"moved,omitempty"`
	Steering
}

func (u *UserData) sparePath() string { return u.path + ".spare.json" }

func (u *UserData) restore() error {
	var s spare
	if data, err := os.ReadFile(u.sparePath()); err != nil || json.Unmarshal(data, &s) != nil {
		return nil //nolint:nilerr // there is nothing to restore from
	}
	return u.write(func(tx *sql.Tx) error {
		for _, n := range s.Notes {
			if _, err := tx.Exec(`INSERT INTO notes VALUES (?, ?, ?, ?, ?)`, n.ID, n.Project, n.Text, n.Time, n.Place); err != nil {
				return err
			}
		}
		return errors.Join(insertBans(tx, s.Bans), insertPlaces(tx, s.Places, s.Moved), insertSteering(tx, s.Steering))
	})
}

// writeDurably makes a change to what the spare copy holds, and does not return
// until both are on the disk.
func (u *UserData) writeDurably(change func(*sql.Tx) error) error {
	if err := u.write(change); err != nil {
		return err
	}
	return u.writeSpare()
}

func (u *UserData) writeSpare() error {
	u.spareMu.Lock()
	defer u.spareMu.Unlock()
	notes, err1 := u.Notes()
	bans, err2 := u.Bans()
	places, err3 := u.Places()
	moved, err4 := u.placements(`WHERE (id, created) IN (SELECT id, created FROM stays WHERE stay = 1)`)
	steering, err5 := u.Steering()
	data, err6 := json.Marshal(spare{notes, bans, places, moved, steering})
	if err := errors.Join(err1, err2, err3, err4, err5, err6, u.Flush()); err != nil {
		return err
	}
	return WriteFile(u.sparePath(), true, data)
}
