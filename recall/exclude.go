package recall

import (
	"fmt"
	"slices"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
)

// Exclude says which projects and folders to keep out. Queries obey at once, a
// CatchUp reads no more of them, and RemoveExcluded removes what was stored.
func (m *Memory) Exclude(excluded func(project, dir string) bool) { m.ExcludeWith(excluded, Doubts{}) }

// Doubts are reasons to keep out what no exclusion is known to cover.
type Doubts struct {
	// Exclusions says that they are not all known. Nothing new is stored.
	Exclusions bool
	// Worktrees says that a repository is excluded. A folder that was gone before it
	// could be looked at may have been its worktree, and is kept out too.
	Worktrees bool
	// Folders says that something is excluded, which a session of no known folder may be from.
	Folders bool
}

// ExcludeWith is Exclude, with doubts.
func (m *Memory) ExcludeWith(excluded func(project, dir string) bool, doubts Doubts) {
	m.ingester.Exclude(excluded, catalogue.Doubts(doubts))
}

// HoldsExcluded reports whether RemoveExcluded may have anything to do.
func (m *Memory) HoldsExcluded() bool {
	all, err := m.catalogue.Select(m.catalogue.Excludes)
	return len(all) > 0 || err != nil
}

// RemoveExcluded erases the sessions that are now excluded, and whatever quotes
// them. They are read again when they are let back in. Those that goose has
// deleted could not be, so their archive is left to expire. Of an agent that is no longer
// read, nothing is left.
func (m *Memory) RemoveExcluded() (Forgotten, error) {
	return m.erase(func() (e catalogue.Erasure, err error) {
		e.Sessions, err = m.catalogue.Select(m.catalogue.Excludes)
		for _, r := range e.Sessions {
			if !m.catalogue.Reads(session.AgentOf(r.ID)) && m.chosen.Load() {
				e.Unarchived = append(e.Unarchived, r.Key)
			}
		}
		if err != nil || len(e.Unarchived) > 0 || slices.ContainsFunc(e.Sessions, func(r catalogue.Readable) bool { return !r.Archived }) {
			return e, err
		}
		wholes, parts := e.Keys()
		if quoted, err := m.userData.Quotes(slices.Concat(wholes, parts)); !quoted {
			return catalogue.Erasure{}, err // a scrub would be for nothing
		}
		return e, nil
	})
}

func (m *Memory) withheld() (reasons []string) {
	if _, doubts := m.catalogue.Exclusion(); doubts.Exclusions {
		reasons = append(reasons, "nothing new is stored, because the settings cannot be read and may exclude something: correct them")
	}
	doubted := 0
	for _, place := range m.places.All() {
		switch as, excluded := m.catalogue.ExcludedAs(place.ID, place.Path); {
		case excluded && as != place.Path && !place.Gone && !place.Absorbed:
			reasons = append(reasons, fmt.Sprintf("%s is excluded as %s: `gander project move '%[2]s' '%[1]s'` lets it in", place.Path, as))
		case m.catalogue.Doubted(place.ID):
			doubted++
		}
	}
	if doubted > 0 {
		reasons = append(reasons, fmt.Sprintf("the sessions of folders that are gone (%d) are not stored, because they may have been worktrees of an excluded repository: "+
			"`gander project list` shows them, and `gander project move` settles each", doubted))
	}
	return reasons
}
