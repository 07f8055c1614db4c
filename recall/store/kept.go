package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gander/recall/history"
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

// DeletedFor is how long a session that goose deleted stays readable.
const DeletedFor = 30 * 24 * time.Hour

// Kept holds what cannot be read again from goose.
type Kept struct {
	database
	spareMu sync.Mutex
}

// Note is something the user asked to be remembered. One with no project is for all.
type Note struct {
	ID      int64  `json:"id"`
	Project string `json:"project"`
	Text    string `json:"text"`
	Time    int64  `json:"time"`
}

// Ban keeps a session out of the index: everywhere if it was forgotten, or in
// one source if another's copy has superseded it.
type Ban struct {
	Source string `json:"source"`
	history.Key
}

// spare is a second copy of the notes and bans, to restore a damaged file from.
type spare struct {
	Notes []Note `json:"notes"`
	Bans  []Ban  `json:"bans"`
}

// OpenKept opens the file in dir. A damaged one is set aside, and replaced by
// one that holds the spare copy's notes and bans; repaired then says so.
func OpenKept(dir string) (k *Kept, repaired bool, err error) {
	path := filepath.Join(dir, keptFile)
	info, statErr := os.Stat(path)
	d, err := open(path, keptSchema, "NORMAL")
	if err == nil {
		if err = d.check(); err != nil {
			_ = d.Close()
		}
	}
	if repaired = Damaged(err); repaired {
		if err = errors.Join(os.Rename(path, path+".damaged"), remove(path)); err == nil {
			d, err = open(path, keptSchema, "NORMAL")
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

func (d database) check() error {
	var result string
	if err := d.db.QueryRow(`PRAGMA quick_check(1)`).Scan(&result); err != nil || result == "ok" {
		return d.named(err)
	}
	return d.named(fmt.Errorf("%w: %s", errDamaged, result))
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

// WriteFile replaces one of gander's own files in one step.
func WriteFile(path string, durable bool, data []byte) error {
	file, err := os.OpenFile(path+".new", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && durable {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// Notes lists every note, newest first.
func (k *Kept) Notes() ([]Note, error) {
	return collect(k.database, func(n *Note) []any { return []any{&n.ID, &n.Project, &n.Text, &n.Time} },
		`SELECT id, project, text, time FROM notes ORDER BY id DESC`)
}

// AddNote stores a note and returns it with its id.
func (k *Kept) AddNote(n Note) (Note, error) {
	err := k.writeLasting(func(tx *sql.Tx) error {
		return tx.QueryRow(`INSERT INTO notes (project, text, time) VALUES (?, ?, ?) RETURNING id`, n.Project, n.Text, n.Time).Scan(&n.ID)
	})
	return n, err
}

// RemoveNote deletes a note.
func (k *Kept) RemoveNote(id int64) error {
	return k.writeLasting(func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM notes WHERE id = ?`, id)
		return err
	})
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
