// Package places says which project each session, and each folder, belongs to.
//
// A place is a repository or a plain folder, and keeps its id wherever it is moved.
// Sessions and notes are filed by that id. A project is one place or several, such
// as two clones, and is named for the path of one. Which places form a project is
// worked out here whenever the disk is seen to differ, so that a move takes effect
// at once and nothing has to be indexed again.
package places

import (
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/project"
)

type place = storage.Place

// Config says what a Map is kept in, and how it looks at the disk.
type Config struct {
	UserData *storage.UserData
	Home     string
	// Identify describes the repository at a root. Without it, a place is only its path.
	Identify func(root string) project.Identity
	Now      func() time.Time
}

// Map is safe for concurrent use. Looking a place up never waits for the disk.
type Map struct {
	config  Config
	view    atomic.Pointer[view]
	watcher atomic.Pointer[func([]Rename)]
	saving  sync.Mutex

	mu         sync.Mutex
	all        []*place // oldest first
	byID       map[session.Place]*place
	byPath     map[string]*place // those that are looked for there
	placements map[session.Key][]storage.Stay
	witnessed  []witnessed // the latest sessions that were seen running before they were placed
	regroup    bool        // something has changed that the view depends on
	unsaved    unsaved
}

// unsaved is what the file lacks.
type unsaved struct {
	places     map[session.Place]bool
	placements map[session.Key]bool
	// moved says that some of it could not be worked out again.
	moved bool
}

func newUnsaved() unsaved {
	return unsaved{places: map[session.Place]bool{}, placements: map[session.Key]bool{}}
}

// Open reads the places, and gives one to the notes and deleted sessions that lack it.
func Open(config Config) (*Map, error) {
	m := &Map{
		config: config, byID: map[session.Place]*place{}, byPath: map[string]*place{},
		placements: map[session.Key][]storage.Stay{}, unsaved: newUnsaved(),
	}
	stored, err1 := config.UserData.Places()
	placements, err2 := config.UserData.Placements()
	unplaced, err3 := config.UserData.Unplaced()
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	for i := range stored {
		m.add(&stored[i])
	}
	for _, p := range placements {
		m.placements[p.Key] = p.Stays
	}
	m.view.Store(m.group())
	for _, root := range unplaced {
		if err := config.UserData.Adopt(root, m.Locate(root)); err != nil {
			return nil, err
		}
	}
	return m, m.Save()
}

// Watch has a function called whenever the projects have changed, with those that
// have a new name.
func (m *Map) Watch(changed func([]Rename)) { m.watcher.Store(&changed) }

// change runs f with the lock, and then publishes what it did.
func (m *Map) change(f func()) {
	before, after := func() (before, after *view) {
		m.mu.Lock()
		defer m.mu.Unlock()
		before = m.view.Load()
		if f(); m.regroup {
			m.view.Store(m.group())
			m.regroup = false
		}
		return before, m.view.Load()
	}()
	if watcher := m.watcher.Load(); watcher != nil && after != before {
		(*watcher)(after.renamedSince(before))
	}
}

func (m *Map) add(p *place) {
	m.all, m.byID[p.ID] = append(m.all, p), p
	if !p.Retired && !p.Absorbed {
		m.byPath[p.Path] = p
	}
}

func (m *Map) create(path string) *place {
	// An id from the clock is never given twice, even if the file is lost.
	p := &place{ID: session.Place(time.Now().UnixNano()), Path: path}
	if len(m.all) > 0 {
		p.ID = max(p.ID, m.all[len(m.all)-1].ID+1)
	}
	m.add(p)
	m.touch(p)
	return p
}

// touch notes that a place has changed.
func (m *Map) touch(p *place) { m.unsaved.places[p.ID], m.regroup = true, true }

// set changes a field of a place.
func set[T comparable](m *Map, p *place, field *T, value T) {
	if *field != value {
		*field = value
		m.touch(p)
	}
}

// Save stores what has changed. What fails is kept for the next try.
func (m *Map) Save() error {
	m.saving.Lock()
	defer m.saving.Unlock()
	m.mu.Lock()
	taken := m.unsaved
	m.unsaved = newUnsaved()
	var places []place
	for id := range taken.places {
		places = append(places, *m.byID[id])
	}
	var placements []storage.Placement
	for key := range taken.placements {
		placements = append(placements, storage.Placement{Key: key, Stays: m.placements[key]})
	}
	m.mu.Unlock()
	if len(places)+len(placements) == 0 {
		return nil
	}
	err := m.config.UserData.PutPlaces(places, placements, taken.moved)
	if err != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		maps.Copy(m.unsaved.places, taken.places)
		maps.Copy(m.unsaved.placements, taken.placements)
		m.unsaved.moved = m.unsaved.moved || taken.moved
	}
	return err
}
