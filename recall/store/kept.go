package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

const keptSchema = `
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, text TEXT NOT NULL, time INTEGER NOT NULL);
CREATE TABLE bans (source TEXT NOT NULL, id TEXT NOT NULL, created INTEGER NOT NULL, PRIMARY KEY (source, id, created));
CREATE TABLE deleted (
	id TEXT NOT NULL, created INTEGER NOT NULL, time INTEGER NOT NULL, project TEXT NOT NULL, dir TEXT NOT NULL,
	subject TEXT NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL, talk BLOB NOT NULL, outputs BLOB NOT NULL,
	PRIMARY KEY (id, created)
);
CREATE TABLE recalls (serial INTEGER PRIMARY KEY, time INTEGER NOT NULL, project TEXT NOT NULL, injected INTEGER NOT NULL, json TEXT NOT NULL);
CREATE TABLE recall_days (day TEXT PRIMARY KEY, recalls INTEGER NOT NULL);
CREATE TABLE conversations (id TEXT NOT NULL, created INTEGER NOT NULL, time INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, created))`

// Kept holds what cannot be read again from goose.
type Kept struct {
	database
	spareMu sync.Mutex
}

// OpenKept opens the file in dir. A damaged one is set aside, and replaced by
// one that holds the spare copy's notes and bans; repaired then says so.
func OpenKept(dir string) (k *Kept, repaired bool, err error) {
	path := filepath.Join(dir, keptFile)
	info, statErr := os.Stat(path)
	d, err := open(path, keptSchema)
	if err == nil {
		if err = d.check(); err != nil {
			_ = d.Close()
		}
	}
	if repaired = Damaged(err); repaired {
		if err = errors.Join(os.Rename(path, path+".damaged"), remove(path)); err == nil {
			d, err = open(path, keptSchema)
		}
	}
	if err != nil {
		return nil, false, err
	}
	k = &Kept{database: d}
	if repaired || statErr != nil || info.Size() == 0 {
		if err := k.restore(); err != nil {
			return nil, false, errors.Join(err, k.Close())
		}
	}
	return k, repaired, nil
}

// PareKept empties the file in dir of all but the notes and the bans, and
// reports whether they are worth keeping: there is a note, or a ban on a
// session that is not indexed, and so was forgotten or deleted.
func PareKept(dir string) (worthKeeping bool, err error) {
	if _, err := os.Stat(dir); err != nil {
		return false, nil //nolint:nilerr // nothing was ever stored
	}
	records, _ := PeekRecords(dir) // without them every ban is kept
	k, _, err := OpenKept(dir)
	if err != nil {
		return false, err
	}
	indexed := map[string]bool{}
	for _, r := range records {
		indexed[r.ID] = true
	}
	notes, err1 := k.Notes()
	bans, err2 := k.Bans()
	worthKeeping = len(notes) > 0 || slices.ContainsFunc(bans, func(b Ban) bool { return b.Source == "" || !indexed[b.ID] })
	if err = errors.Join(err1, err2); err == nil {
		err = k.exec(`DELETE FROM deleted; DELETE FROM recalls; DELETE FROM recall_days; DELETE FROM conversations`)
	}
	return worthKeeping, errors.Join(err, k.Close())
}

// RemoveKept deletes the file in dir, which must be closed, and its copies.
func RemoveKept(dir string) error {
	path := filepath.Join(dir, keptFile)
	return errors.Join(remove(path+".spare.json"), remove(path+".damaged"), remove(path))
}

// HasKept reports whether dir has the file.
func HasKept(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, keptFile))
	return err == nil
}
