package recall

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Forgotten is what a Forget removed.
type Forgotten struct {
	Sessions []string `json:"sessions"`
	Notes    int      `json:"notes"`
	Project  string   `json:"project,omitempty"` // if a whole one was forgotten
	// Others are sessions of the same id that were left.
	Others []string `json:"others,omitempty"`
}

// Forget removes a session from all of gander's files, for good. Of several
// with one id, it is the one that Transcript would show.
func (m *Memory) Forget(ref string) (Forgotten, error) {
	var done Forgotten
	keys, err := m.ingester.Forget("", func() ([]catalogue.Readable, error) {
		all, err := m.catalogue.LookUp(ref, catalogue.Everywhere)
		if err != nil {
			return nil, err
		}
		for _, other := range all[1:] {
			done.Others = append(done.Others, other.Ref())
		}
		return all[:1], nil
	})
	done.Sessions = convert.Each(keys, session.Key.Ref)
	return done, err
}

// ForgetProject forgets the sessions and notes that a project has now.
func (m *Memory) ForgetProject(name string) (Forgotten, error) {
	var done Forgotten
	keys, err := m.ingester.Forget(name, func() ([]catalogue.Readable, error) {
		all, err := m.catalogue.Select(func(r *session.Record) bool { return r.Project == name })
		if err == nil {
			done.Notes, err = m.notes.RemoveProject(name)
		}
		if err == nil && len(all)+done.Notes == 0 {
			err = fmt.Errorf("gander holds nothing of the project %s: `gander search --all` shows each hit's project", name)
		}
		if err == nil {
			done.Project = name
		}
		return all, err
	})
	done.Sessions = convert.Each(keys, session.Key.Ref)
	return done, err
}

// Banned reports whether the user has had a session forgotten.
func (m *Memory) Banned(key history.Key) bool { return m.catalogue.Forgotten(session.Key(key)) }

// Exclude says which projects and folders to keep out. Queries obey at once, a
// CatchUp reads no more of them, and RemoveExcluded removes what was stored.
func (m *Memory) Exclude(excluded func(project, dir string) bool) { m.ingester.Exclude(excluded) }

// HoldsExcluded reports whether RemoveExcluded may have anything to do.
func (m *Memory) HoldsExcluded() bool {
	all, err := m.catalogue.Select(m.catalogue.Excludes)
	return len(all) > 0 || err != nil
}

// RemoveExcluded erases the sessions that are now excluded, and whatever quotes
// them. They are read again when they are let back in. Those that goose has
// deleted could not be, so their archive is left to expire. It lists all that are
// no longer to be quoted, even if it fails.
func (m *Memory) RemoveExcluded() (Forgotten, error) {
	keys, err := m.ingester.EraseExcluded()
	return Forgotten{Sessions: convert.Each(keys, session.Key.Ref)}, err
}

// ExpireDeleted drops the deleted sessions whose store.DeletedFor is up.
func (m *Memory) ExpireDeleted() error { return m.userData.Expire(m.config.Now()) }

// Discard deletes a Memory that nobody has open. Unless purge, the notes and
// the forget list stay, and kept says whether there were any.
func Discard(dir string, purge bool) (kept bool, err error) {
	if !purge {
		if storage.CheckVersion(dir) != nil {
			return true, nil //nolint:nilerr // a newer store is left whole
		}
		if kept, err = storage.ReduceUserData(dir); err != nil {
			return true, err
		}
	}
	if !kept {
		err = storage.RemoveUserData(dir)
	}
	return kept, errors.Join(err, catalogue.Remove(dir), os.RemoveAll(filepath.Join(dir, storesFile)))
}
