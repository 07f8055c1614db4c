package places

import (
	"reflect"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Stays returns those of a session, or none if it has never been placed. They are
// not to be changed.
func (m *Map) Stays(key session.Key) []storage.Stay {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.placements[key]
}

// SetStays replaces those of a session.
func (m *Map) SetStays(key session.Key, stays []storage.Stay) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.placements[key]
	if reflect.DeepEqual(before, stays) {
		return
	}
	m.placements[key], m.unsaved.placements[key] = stays, true
	m.unsaved.moved = m.unsaved.moved || len(stays) != len(before) && max(len(stays), len(before)) > 1
}

// Keys returns the key of each stay's record. The last has the session's own.
func Keys(whole session.Key, stays []storage.Stay) []session.Key {
	keys, part := make([]session.Key, len(stays)), whole
	for i := range stays {
		if keys[i] = whole; i+1 < len(stays) {
			part.Created = max(part.Created+1, stays[i+1].Time)
			keys[i] = part
		}
	}
	return keys
}

// Shelf returns where a stay is found from. With two repositories written to, neither
// may be shown it.
func (m *Map) Shelf(stay storage.Stay) session.Shelf {
	shelf := session.Shelf{Place: stay.Place}
	for _, edited := range stay.Edited {
		switch {
		case edited.Place == 0:
		case shelf.Worked == 0:
			shelf.Worked = edited.Place
		case !m.Together(shelf.Worked, edited.Place):
			return session.Shelf{Place: stay.Place}
		}
	}
	return shelf
}

// Together reports whether two places are in one project.
func (m *Map) Together(a, b session.Place) bool { return m.Get(a).Project == m.Get(b).Project }
