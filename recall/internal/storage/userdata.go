package storage

import (
	"errors"
	"os"
	"slices"
	"sync"
)

// UserData is what cannot be read again from a source: notes, bans, deleted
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

// ReduceUserData empties the file in dir of all but the notes and the bans, and
// reports whether they are worth keeping: there is a note, or a ban on a
// session that is not indexed, and so was forgotten or deleted.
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
	worthKeeping = len(notes) > 0 || slices.ContainsFunc(bans, func(b Ban) bool { return b.Source == "" || !indexed[b.ID] })
	if err = errors.Join(err1, err2); err == nil {
		err = u.exec(`DELETE FROM deleted; DELETE FROM recalls; DELETE FROM recall_days; DELETE FROM conversations`)
	}
	return worthKeeping, errors.Join(err, u.Close())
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
