package storage

import (
	"errors"
	"os"
	"slices"
	"sync"
	"time"
)

// UserData is what cannot be read again from a source: notes, bans, mutes, places, deleted
// sessions and the journal.
type UserData struct {
	database
	spareMu sync.Mutex
}

// OpenUserData opens the file in dir. A damaged one is set aside, and replaced by
// one that holds the spare copy's notes and bans; repaired then says so.
func OpenUserData(dir string) (u *UserData, repaired bool, err error) {
	path := userDataFormat.path(dir)
	info, statErr := os.Stat(path)
	d, err := open(dir, userDataFormat)
	if err == nil {
		if err = d.check(); err != nil {
			_ = d.Close()
		}
	}
	if repaired = Damaged(err); repaired {
		if err = errors.Join(os.Rename(path, path+".damaged"), remove(path)); err == nil {
			d, err = open(dir, userDataFormat)
		}
	}
	if err != nil {
		return nil, false, err
	}
	u = &UserData{database: d}
	if repaired || statErr != nil || info.Size() == 0 {
		if err := u.restore(); err != nil {
			return nil, false, errors.Join(err, u.Close())
		}
	}
	return u, repaired, nil
}

// ReduceUserData empties the file in dir of its journal, and reports whether the rest
// is worth keeping: there is a note, a mute, a dismissed rule, a deleted session, a project or session that has
// moved, or a ban on a session that is not indexed, and so was forgotten or deleted.
func ReduceUserData(dir string) (worthKeeping bool, err error) {
	if _, err := os.Stat(dir); err != nil {
		return false, nil //nolint:nilerr // nothing was ever stored
	}
	records, _ := PeekRecords(dir) // without them every ban is kept
	u, _, err := OpenUserData(dir)
	if err != nil {
		return false, err
	}
	indexed := map[string]bool{}
	for _, r := range records {
		indexed[r.ID] = true
	}
	notes, err1 := u.Notes()
	bans, err2 := u.Bans()
	places, err3 := u.Places()
	var hasMore bool
	err4 := u.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM deleted WHERE time > ?) OR EXISTS (SELECT 1 FROM stays WHERE stay > 0 OR crossed)
		OR EXISTS (SELECT 1 FROM muted) OR EXISTS (SELECT 1 FROM dismissed)`,
		time.Now().Add(-DeletedFor).Unix()).Scan(&hasMore)
	worthKeeping = len(notes) > 0 || hasMore || slices.ContainsFunc(places, Place.hasAPast) ||
		slices.ContainsFunc(bans, func(b Ban) bool { return b.Source == "" || !indexed[b.ID] })
	if err = errors.Join(err1, err2, err3, err4); err == nil {
		err = u.exec(`DELETE FROM recalls; DELETE FROM recall_days; DELETE FROM conversations`)
	}
	return worthKeeping, errors.Join(err, u.Close())
}

// hasAPast reports whether a place's sessions might be placed otherwise by their paths alone.
func (p Place) hasAPast() bool {
	return p.Retired || p.Absorbed || p.Gone && p.File != 0 || len(p.Former)+len(p.Worktrees) > 0
}

// RemoveUserData deletes the file in dir, which must be closed, and its copies.
func RemoveUserData(dir string) error {
	path := userDataFormat.path(dir)
	return errors.Join(remove(path+".spare.json"), remove(path+".damaged"), remove(path))
}

// HasUserData reports whether dir has the file.
func HasUserData(dir string) bool {
	_, err := os.Stat(userDataFormat.path(dir))
	return err == nil
}
