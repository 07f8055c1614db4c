package recall

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/store"
)

// Forgotten is what a Forget removed.
type Forgotten struct {
	Sessions []string `json:"sessions"`
	Notes    int      `json:"notes"`
	Project  string   `json:"project,omitempty"` // if a whole one was forgotten
	// Parts are those of the sessions that had refs of their own.
	Parts []string `json:"parts,omitempty"`
	// Others are sessions of the same id that were left.
	Others []string `json:"others,omitempty"`
}

func forgotten(e catalogue.Erasure) Forgotten {
	wholes, parts := e.Keys()
	done := Forgotten{Sessions: convert.Each(wholes, session.Key.Ref), Parts: convert.Each(parts, session.Key.Ref), Notes: len(e.Notes)}
	if len(e.Projects) > 0 {
		done.Project = e.Projects[0]
	}
	return done
}

func (m *Memory) erase(choose func() (catalogue.Erasure, error)) (Forgotten, error) {
	e, err := m.ingester.Erase(choose, m.notes.Reload)
	return forgotten(e), err
}

// Forget removes a session from all of gander's files, for good, and all or nothing. Of
// several with one id, it is the one that Transcript would show. The ref of something
// that was cleared from a session stands for only that.
func (m *Memory) Forget(ref string) (Forgotten, error) {
	var others []string
	done, err := m.erase(func() (e catalogue.Erasure, err error) {
		e, others, err = m.sessionErasure(ref)
		return e, err
	})
	done.Others = others
	return done, err
}

func (m *Memory) sessionErasure(ref string) (e catalogue.Erasure, others []string, err error) {
	all, err := m.catalogue.LookUp(ref, catalogue.Everywhere)
	if err != nil {
		return e, nil, err
	}
	meant := all[0]
	for _, other := range all {
		if ref := other.Whole().Ref(); other.Whole() != meant.Whole() && !slices.Contains(others, ref) {
			others = append(others, ref)
		}
	}
	if e.Sessions, e.ForGood = all[:1], true; ref != meant.Ref() || !catalogue.IsCleared(meant.Record) {
		e.Sessions, err = m.catalogue.Select(func(r *session.Record) bool { return r.Whole() == meant.Whole() })
		e.Sessions = m.withImports(e.Sessions)
	}
	return e, others, err
}

// withImports adds the copies that were hidden behind some sessions, and would take their place.
func (m *Memory) withImports(sessions []catalogue.Readable) []catalogue.Readable {
	for _, r := range m.catalogue.Records() {
		if slices.ContainsFunc(sessions, func(s catalogue.Readable) bool { return s.Whole() != r.Whole() && catalogue.Repeats(r, s.Record) }) {
			sessions = append(sessions, catalogue.Readable{Record: r})
		}
	}
	return sessions
}

// ForgetProject forgets the sessions and notes that a project has now.
func (m *Memory) ForgetProject(name string) (Forgotten, error) {
	return m.erase(func() (catalogue.Erasure, error) { return m.projectErasure(name) })
}

func (m *Memory) projectErasure(name string) (e catalogue.Erasure, err error) {
	scope := catalogue.Scope{Projects: []string{name}}
	e = catalogue.Erasure{ForGood: true, Projects: []string{name}}
	e.Sessions, err = m.catalogue.Select(func(r *session.Record) bool { return m.catalogue.Sees(scope, r.Shelf) })
	for _, note := range m.notes.For(scope.Holds) {
		if note.Project != "" {
			e.Notes = append(e.Notes, note.ID)
		}
	}
	for _, place := range m.places.All() {
		if place.Project == name { // the log has the names that it had then
			e.Projects = slices.Concat(e.Projects, []string{place.Path}, place.Former)
		}
	}
	if err == nil && len(e.Sessions)+len(e.Notes) == 0 {
		err = fmt.Errorf("gander holds nothing of the project %s: `gander project list` shows them", name)
	}
	return e, err
}

// Loss is what a Forget would remove.
type Loss struct {
	Forgotten
	Messages int `json:"messages"`
	// LogEntries are those that are of the sessions, or that quote them.
	LogEntries int `json:"log_entries"`
	// OnlyCopy says that gander has some of it that the agent no longer has.
	OnlyCopy bool `json:"only_copy"`
}

// WouldForget says what Forget would remove.
func (m *Memory) WouldForget(ref string) (Loss, error) {
	e, others, err := m.sessionErasure(ref)
	loss, logErr := m.lossOf(e)
	loss.Others = others
	return loss, cmp.Or(err, logErr)
}

// WouldForgetProject says what ForgetProject would remove.
func (m *Memory) WouldForgetProject(name string) (Loss, error) {
	e, err := m.projectErasure(name)
	loss, logErr := m.lossOf(e)
	return loss, cmp.Or(err, logErr)
}

func (m *Memory) lossOf(e catalogue.Erasure) (Loss, error) {
	loss := Loss{Forgotten: forgotten(e)}
	for _, r := range e.Sessions {
		length, _ := m.catalogue.Length(r) // one that cannot be read can still be forgotten
		loss.Messages += length
		loss.OnlyCopy = loss.OnlyCopy || r.Archived || m.expired(r.Record)
	}
	refs := slices.Concat(loss.Sessions, loss.Parts)
	goes := func(ref string) bool { return slices.Contains(refs, ref) }
	log, err := m.Journal().Recalls(store.MaxRecalls, false)
	for _, entry := range log {
		if slices.Contains(e.Projects, entry.Project) || slices.ContainsFunc(entry.Refs, goes) || slices.ContainsFunc(entry.Quoted(), goes) {
			loss.LogEntries++
		}
	}
	return loss, err
}

// Banned reports whether the user has had a session forgotten.
func (m *Memory) Banned(key history.Key) bool { return m.catalogue.Forgotten(session.Key(key)) }

// ExpireDeleted drops the deleted sessions whose store.DeletedFor is up.
func (m *Memory) ExpireDeleted() error { return m.userData.Expire(m.config.Now()) }

// KeepDeleted is for a Memory that nobody has open, and that is about to be discarded. It
// archives what goose has deleted or cleared since the index was last current.
func KeepDeleted(config Config) error {
	if !storage.HasUserData(config.Dir) || storage.CheckVersion(config.Dir) != nil {
		return nil //nolint:nilerr // Discard leaves a newer store whole
	}
	m, err := Open(config)
	if err != nil {
		return err
	}
	m.places.Review()
	m.listAgentsOf(m.catalogue.Records())
	for _, r := range m.catalogue.Records() {
		switch {
		case err != nil || r.Entries == 0 || m.sources.Of(r.Origin) == nil || m.catalogue.IsForgotten(r):
		case m.expired(r):
			err = m.catalogue.Keep(r)
		case m.catalogue.Deleted(catalogue.Readable{Record: r}):
			err = m.catalogue.Archive(r)
		}
	}
	if storage.Damaged(err) {
		err = nil // there is nothing left to keep
	}
	return errors.Join(err, m.Close())
}

// Discard deletes a Memory that nobody has open. Unless purge, what gander has the
// only copy of stays, and kept says whether there was any.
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
