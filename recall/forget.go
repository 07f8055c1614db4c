package recall

import (
	"errors"
	"fmt"
	"slices"

	"gander/recall/history"
	"gander/recall/store"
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
	m.writing.Lock()
	defer m.writing.Unlock()
	all, err := m.lookUp(ref, Scope{All: true})
	if err != nil {
		return Forgotten{}, err
	}
	done, err := m.forget(all[:1], "")
	for _, other := range all[1:] {
		done.Others = append(done.Others, other.Ref())
	}
	return done, err
}

// ForgetProject forgets the sessions and notes that a project has now.
func (m *Memory) ForgetProject(name string) (Forgotten, error) {
	m.writing.Lock()
	defer m.writing.Unlock()
	all, err := m.known(func(r *store.Record) bool { return r.Project == name })
	notes := 0
	for _, n := range m.Notes(Scope{All: true}) {
		if n.Project == name && err == nil {
			_, err = m.RemoveNote(n.ID)
			notes++
		}
	}
	if err == nil && len(all)+notes == 0 {
		err = fmt.Errorf("gander holds nothing of the project %s: `gander search --all` shows each hit's project", name)
	}
	if err != nil {
		return Forgotten{}, err
	}
	done, err := m.forget(all, name)
	done.Notes = notes
	return done, err
}

// forget bans first: if it is cut short, the next CatchUp drops the sessions.
func (m *Memory) forget(all []known, project string) (Forgotten, error) {
	done := Forgotten{Sessions: []string{}, Project: project}
	var bans []store.Ban
	for _, k := range all {
		done.Sessions = append(done.Sessions, k.Ref())
		bans = append(bans, store.Ban{Key: k.Key})
		if k.Legacy {
			bans = append(bans, store.Ban{Key: history.Key{ID: k.ID, Created: anyTime}})
		}
		m.pending[k.ID] = true
	}
	if err := m.ban(bans); err != nil {
		return done, err
	}
	_, err := m.Kept.Unquote(keysOf(all), project)
	if err = errors.Join(err, m.Kept.Unarchive(keysOf(all))); err != nil {
		return done, err
	}
	return done, m.erase(all)
}

// HoldsExcluded reports whether EraseExcluded may have anything to do.
func (m *Memory) HoldsExcluded() bool {
	all, err := m.known(m.isExcluded)
	return len(all) > 0 || err != nil
}

// EraseExcluded removes the sessions that are now excluded, and whatever quotes
// them. They are read again when they are let back in. Those that goose has
// deleted could not be, so their archive is left to expire.
func (m *Memory) EraseExcluded() error {
	m.writing.Lock()
	defer m.writing.Unlock()
	all, err := m.known(m.isExcluded)
	if err != nil {
		return err
	}
	quotes, err := m.Kept.Unquote(keysOf(all), "")
	indexed := slices.DeleteFunc(all, func(k known) bool { return k.deleted })
	if err != nil || quotes == 0 && len(indexed) == 0 {
		return err
	}
	return m.erase(indexed)
}

// isExcluded needs mu.
func (m *Memory) isExcluded(r *store.Record) bool { return m.excluded(r.Project, r.Dir) }

// erase drops sessions from the index, and leaves no trace of deleted text in any file.
func (m *Memory) erase(all []known) error {
	if err := m.drop(keysOf(all)); err != nil {
		return err
	}
	for _, k := range all {
		m.unsaved[k.Project] += snapshotAfter // a snapshot holds only hashes, but they would confirm a guess
	}
	return errors.Join(m.saveSnapshots(), m.sessions.Scrub(), m.Kept.Scrub())
}

func keysOf(all []known) (keys []history.Key) {
	for _, k := range all {
		keys = append(keys, k.Key)
	}
	return keys
}
