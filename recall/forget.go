package recall

import (
	"errors"
	"fmt"

	"gander/recall/history"
	"gander/recall/store"
)

// Forgotten is what a Forget removed.
type Forgotten struct {
	Sessions []string `json:"sessions"`
	Notes    int      `json:"notes"`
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
	done := Forgotten{Sessions: []string{}}
	var keys []history.Key
	var bans []store.Ban
	for _, k := range all {
		keys, bans, done.Sessions = append(keys, k.Key), append(bans, store.Ban{Key: k.Key}), append(done.Sessions, k.Ref())
		if k.Legacy {
			bans = append(bans, store.Ban{Key: history.Key{ID: k.ID, Created: anyTime}})
		}
		m.pending[k.ID] = true
	}
	if err := m.ban(bans); err != nil {
		return done, err
	}
	if err := errors.Join(m.Kept.Erase(keys, project), m.drop(keys)); err != nil {
		return done, err
	}
	// A snapshot holds only hashes, but they would confirm a guess.
	for _, k := range all {
		m.unsaved[k.Project] = snapshotAfter
	}
	return done, errors.Join(m.saveSnapshots(snapshotAfter), m.sessions.Scrub(), m.Kept.Scrub())
}
