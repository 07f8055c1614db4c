package recall

import (
	"fmt"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
)

// Mute keeps a session out of hits, briefs and advice. A question still finds it.
func (m *Memory) Mute(ref string) (Session, error) {
	all, err := m.catalogue.LookUp(ref, catalogue.Everywhere)
	if err != nil {
		return Session{}, err
	} else if all[0].Archived {
		return Session{}, fmt.Errorf("session %s has been deleted, so it is never recalled: `gander forget` removes gander's copy too", all[0].ID)
	}
	return m.describe(all[0].Record, 0), m.catalogue.Mute(all[0].Whole())
}

// Unmute undoes Mute.
func (m *Memory) Unmute(ref string) (Session, error) {
	for _, key := range m.catalogue.Mutes() {
		for _, r := range m.catalogue.Parts(key) {
			if r.ID == ref || r.Ref() == ref || key.Ref() == ref || session.Abbreviates(ref, r.ID) {
				return m.describe(r, 0), m.catalogue.Unmute(key)
			}
		}
	}
	return Session{}, fmt.Errorf("session %.80q is not muted: `gander mute --list` shows those that are", ref)
}

// Muted lists a scope's muted sessions, the last muted first.
func (m *Memory) Muted(scope Scope) []Session {
	muted := []Session{}
	for _, key := range m.catalogue.Mutes() {
		if r := m.catalogue.Record(key); r != nil && m.catalogue.Sees(catalogue.Scope(scope), r.Shelf) && !m.catalogue.Excludes(r) {
			muted = append(muted, m.describe(r, 0))
		}
	}
	return muted
}
