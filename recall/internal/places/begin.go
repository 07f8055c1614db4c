package places

import (
	"slices"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/project"
)

type witnessed struct {
	key  session.Key
	stay storage.Stay
}

// Witness notes that a session is running in a folder, which has just been located. That
// holds even if the folder is another repository's by the time the session is first read.
func (m *Map) Witness(key session.Key, dir string, id session.Place) {
	const kept = 64
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.placements[key] == nil && m.byID[id] != nil && m.witnessOf(key, dir) < 0 {
		m.witnessed = append(m.witnessed[max(0, len(m.witnessed)-kept):], witnessed{key, m.begin(id, dir, key.Created)})
	}
}

func (m *Map) witnessOf(key session.Key, dir string) int {
	return slices.IndexFunc(m.witnessed, func(w witnessed) bool { return w.key == key && w.stay.Dir == dir })
}

// First returns the stay of a session that has none yet.
func (s *Survey) First(head session.Head) storage.Stay {
	id := s.Locate(head.Dir)
	s.Map.mu.Lock()
	defer s.Map.mu.Unlock()
	if i := s.witnessOf(head.Key, head.Dir); i >= 0 {
		return s.witnessed[i].stay
	}
	return s.begin(id, head.Dir, head.Created)
}

// Begin returns a stay in a folder that began at some time.
func (s *Survey) Begin(dir string, began int64) storage.Stay {
	id := s.Locate(dir)
	s.Map.mu.Lock()
	defer s.Map.mu.Unlock()
	return s.begin(id, dir, began)
}

// begin takes a stay that began before the repository that is there now was made to have
// been in the one there before.
func (m *Map) begin(id session.Place, dir string, began int64) storage.Stay {
	p := m.byID[id]
	root := p.Path
	p.Used, m.unsaved.places[p.ID] = m.config.Now().Unix(), true
	if began < p.Made/1e9 {
		if earlier := m.earlierAt(root); earlier != nil && earlier.Left != 0 && earlier.Left <= began {
			p = earlier
		}
	}
	if i := slices.IndexFunc(p.Former, func(former string) bool { return project.Within(dir, former) }); i >= 0 && !project.Within(dir, root) {
		root = p.Former[i]
	}
	return storage.Stay{Dir: dir, Root: root, Place: p.ID}
}
