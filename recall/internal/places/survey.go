package places

import (
	"maps"
	"slices"
	"sync"

	"gander/recall/internal/convert"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/project"
)

// Survey locates the folders of many sessions, and looks at each only once. It is safe
// for concurrent use.
type Survey struct {
	*Map
	mu     sync.Mutex
	places map[string]session.Place
	tops   map[string]storage.Edited
}

// Survey starts one.
func (m *Map) Survey() *Survey {
	return &Survey{Map: m, places: map[string]session.Place{}, tops: map[string]storage.Edited{}}
}

// Locate is the Map's.
func (s *Survey) Locate(dir string) session.Place {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.places[dir] == 0 {
		s.places[dir] = s.Map.Locate(dir)
	}
	return s.places[dir]
}

// LocateAll is Locate for many folders, and works the projects out only once.
func (s *Survey) LocateAll(dirs []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	slices.Sort(dirs)
	dirs = slices.Compact(dirs)
	sights := convert.Each(dirs, s.look)
	s.change(func() {
		for i, dir := range dirs {
			s.places[dir] = s.settle(sights[i]).ID
		}
	})
}

// Adopt gives a place to the records that have none that is known. One may be all that
// remembers which repository a removed worktree was of.
func (s *Survey) Adopt(records []session.Record) {
	folderOf := map[*session.Record]string{}
	for i := range records {
		r := &records[i]
		switch {
		case s.Get(r.Place).ID != 0:
		case r.Root != r.Dir && r.Root != "" && !project.IsFolder(r.Dir):
			folderOf[r] = r.Root
		default:
			folderOf[r] = r.Dir
		}
	}
	s.LocateAll(slices.Collect(maps.Values(folderOf)))
	for r, folder := range folderOf {
		r.Place = s.Locate(folder)
	}
}

// Knows reports whether a folder is there, or is known to have been.
func (m *Map) Knows(dir string) bool {
	s := m.look(dir)
	m.mu.Lock()
	defer m.mu.Unlock()
	return s.exists || m.remembered(s) != nil
}

// Repository returns the working copy that a folder is in, or else nothing.
func (s *Survey) Repository(dir string) storage.Edited {
	s.mu.Lock()
	defer s.mu.Unlock()
	top, ok := s.tops[dir]
	if ok {
		return top
	}
	there := s.look(dir)
	s.change(func() {
		if p := s.remembered(there); p != nil && isRepository(p) {
			top = storage.Edited{Root: there.dir, Place: p.ID}
		} else if there.root != "" {
			top = storage.Edited{Root: there.top, Place: s.settle(there).ID}
		}
	})
	s.tops[dir] = top
	return top
}

// Home is the user's home folder.
func (m *Map) Home() string { return m.config.Home }
