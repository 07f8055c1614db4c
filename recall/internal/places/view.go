package places

import (
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// view is the projects at one moment. It never changes.
type view struct {
	serial int
	all    []*Located
	byID   map[session.Place]*Located
}

// Located is a place, and the project that it is in.
type Located struct {
	storage.Place
	Project string
	// Own is Project, unless that only holds it because it was nested there and is gone.
	Own string
	// Paths are where it and its project are, or have been, and any folder that it was cloned from.
	// An exclusion of any holds for it.
	Paths []string
	leads bool // Own is named for it
}

// Rename is a project's change of name.
type Rename struct{ From, To string }

func (v *view) renamedSince(before *view) (renames []Rename) {
	for _, was := range before.all {
		if now := v.byID[was.ID]; was.leads && now.Own != was.Own {
			renames = append(renames, Rename{was.Own, now.Own})
		}
	}
	return renames
}

// Get describes a place. An unknown one is in no project.
func (m *Map) Get(id session.Place) *Located {
	if l := m.view.Load().byID[id]; l != nil {
		return l
	}
	return &Located{}
}

// All lists every place, oldest first.
func (m *Map) All() []*Located { return m.view.Load().all }

// Named returns a place of the project that has a name, or else that of the folder.
func (m *Map) Named(name string) session.Place {
	for _, l := range m.All() {
		if l.leads && l.Own == name {
			return l.ID
		}
	}
	return m.Locate(name)
}

// Version changes whenever the projects do.
func (m *Map) Version() int { return m.view.Load().serial }
