package places

import (
	"cmp"
	"path/filepath"
	"slices"

	"gander/recall/internal/session"
	"gander/recall/project"
)

// sight is what the disk says of a folder.
type sight struct {
	dir    string // resolved
	exists bool
	// top and root are as project.Roots has them, and Identity is root's.
	top, root string
	project.Identity
}

func (m *Map) look(dir string) sight {
	if !filepath.IsAbs(dir) { // another system's
		return sight{dir: dir}
	}
	s := sight{dir: project.Real(dir)}
	if s.exists = project.IsFolder(s.dir); !s.exists {
		s.dir = m.spelled(s.dir)
	}
	if s.top, s.root = project.Roots(s.dir, m.config.Home); s.root != "" && m.config.Identify != nil {
		s.Identity = m.config.Identify(s.root)
	} else if s.exists && m.config.Identify != nil {
		s.Folder = m.config.Identify(s.dir).Folder
	}
	return s
}

// spelled gives a folder that is gone, whose spelling no disk can settle, the one that is known.
func (m *Map) spelled(dir string) string {
	for _, l := range m.All() {
		if project.Same(l.Path, dir) {
			return l.Path
		}
	}
	return dir
}

// Locate returns the place of a folder, which may be gone. This is where a move
// is noticed.
func (m *Map) Locate(dir string) (id session.Place) {
	s := m.look(dir)
	m.change(func() {
		id = m.settle(s).ID
		for _, nested := range m.all { // one that has been removed is now part of it
			if nested.Parent == id && !nested.Gone && !project.IsFolder(nested.Path) {
				set(m, nested, &nested.Gone, true)
			}
		}
	})
	return id
}

// Recognise is Locate, for a repository that matters only if it may be a known one that has moved.
func (m *Map) Recognise(root string) {
	s := m.look(root)
	m.change(func() {
		if s.Dir != "" && (m.marked(s) != nil || slices.ContainsFunc(m.all, func(p *place) bool {
			return p.Gone && isRepository(p) && (p.Made == s.Made || p.Origin != "" && p.Origin == s.Origin)
		})) {
			m.settle(s)
		}
	})
}

func (m *Map) settle(s sight) *place {
	if p := m.remembered(s); p != nil {
		return p
	}
	if s.root == "" {
		return m.folder(s.dir, s)
	}
	if s.Dir == "" { // as in a worktree whose repository has moved
		if p := m.worktreeOwner(s.top); p != nil {
			return p
		}
		s.exists = true
		return m.folder(s.root, s)
	}
	p := m.repository(s)
	m.noteWorktree(p, s.top)
	return p
}

// remembered finds the place that a folder that is gone was in.
func (m *Map) remembered(s sight) *place {
	if s.exists || !filepath.IsAbs(s.dir) {
		return nil
	}
	for dir := s.dir; dir != filepath.Dir(dir) && !project.IsFolder(dir); dir = filepath.Dir(dir) {
		for _, p := range []*place{m.byPath[dir], m.earlierAt(dir)} {
			if p != nil && (dir == s.dir || isRepository(p)) {
				return p
			}
		}
	}
	return nil
}

// earlierAt returns the place last used of those that were at a path, or had a
// worktree there.
func (m *Map) earlierAt(path string) (last *place) {
	for _, p := range m.all {
		was := p.Path == path && m.byPath[path] != p || slices.Contains(p.Former, path) || slices.Contains(p.Worktrees, path)
		if was && (last == nil || p.Used >= last.Used) {
			last = p
		}
	}
	return last
}

// worktreeOwner is earlierAt, if that place had the path as a worktree.
func (m *Map) worktreeOwner(path string) *place {
	if p := m.earlierAt(path); p != nil && slices.Contains(p.Worktrees, path) {
		return p
	}
	return nil
}

func isRepository(p *place) bool { return p.File != 0 }

func (m *Map) folder(path string, s sight) *place {
	p := m.byPath[path]
	if p == nil || isRepository(p) {
		p = m.replace(p, path, s)
		p.Unseen = filepath.IsAbs(path)
	}
	m.seeFolder(p, s)
	return p
}

// replace makes a place at a path. If the very same folder has only had its repository removed
// or begun again, as a template's is, it is still the project that it was, but no clone.
func (m *Map) replace(occupant *place, path string, s sight) *place {
	m.retire(occupant)
	p := m.create(path)
	if occupant != nil && occupant.Folder != 0 && occupant.Folder == s.Folder && s.Origin == "" {
		if joined := m.byID[occupant.Joined]; joined != nil && !joined.Gone {
			occupant.Joined = 0
		}
		p.Joined, occupant.Origin = occupant.ID, ""
	}
	return p
}

func (m *Map) seeFolder(p *place, s sight) {
	set(m, p, &p.Gone, !s.exists)
	set(m, p, &p.Unseen, p.Unseen && !s.exists)
	set(m, p, &p.Folder, cmp.Or(s.Folder, p.Folder))
}

// repository returns the place of the repository in sight.
func (m *Map) repository(s sight) *place {
	p, occupant := m.marked(s), m.byPath[s.root]
	switch {
	case p != nil && p == occupant:
	case p != nil && p.Path != s.root && m.isThere(p): // one folder, under two names
		return p
	case p != nil:
		m.retire(occupant)
		m.move(p, s)
	case occupant != nil && !isRepository(occupant) && (occupant.Unseen || !occupant.Gone && occupant.Folder == s.Folder):
		p = occupant // the folder has had its git init
		m.meet(p, s)
	default:
		p = m.replace(occupant, s.root, s)
		m.meet(p, s)
	}
	s.exists = true
	m.seeFolder(p, s)
	set(m, p, &p.Origin, s.Origin)
	return p
}

// marked finds the place that has the very git folder in sight. With no time to go
// by, a number is trusted only at its own path.
func (m *Map) marked(s sight) *place {
	has := func(p *place) bool { return p != nil && p.File == s.File && p.Made == s.Made && !p.Absorbed }
	if p := m.byPath[s.root]; has(p) {
		return p
	}
	if i := slices.IndexFunc(m.all, has); i >= 0 && s.Made != 0 {
		return m.all[i]
	}
	return nil
}

func (m *Map) isThere(p *place) bool {
	now := m.config.Identify(p.Path)
	return now.File == p.File && now.Made == p.Made
}

// retire makes way at a place's path for something else.
func (m *Map) retire(p *place) {
	if p != nil {
		delete(m.byPath, p.Path)
		p.Retired, p.Gone, p.Left, m.unsaved.moved = true, true, p.Used, true
		m.touch(p)
	}
}

func (m *Map) move(p *place, s sight) {
	from := p.Path
	if m.byPath[from] == p {
		delete(m.byPath, from)
	}
	p.Former = slices.DeleteFunc(slices.Concat(p.Former, []string{from}), func(path string) bool { return path == s.root })
	p.Path, p.Retired, p.Left, m.byPath[s.root], m.unsaved.moved = s.root, false, p.Used, p, true
	m.touch(p)
	m.noteParent(p)
	for _, nested := range m.all {
		if below, err := filepath.Rel(from, nested.Path); nested.Parent == p.ID && err == nil && filepath.IsLocal(below) {
			if there := m.look(filepath.Join(p.Path, below)); there.Dir != "" {
				m.settle(there)
			}
		}
	}
}

func (m *Map) noteParent(p *place) {
	p.Parent = 0
	if above := m.look(filepath.Dir(p.Path)); above.Dir != "" && above.root != p.Path {
		p.Parent = m.settle(above).ID
	}
}

// noteWorktree remembers a working copy, so that its sessions can be placed when it is gone.
func (m *Map) noteWorktree(p *place, top string) {
	if top == p.Path || slices.Contains(p.Worktrees, top) {
		return
	}
	for _, other := range m.all {
		if i := slices.Index(other.Worktrees, top); i >= 0 {
			other.Worktrees = slices.Concat(other.Worktrees[:i], other.Worktrees[i+1:])
			m.touch(other)
		}
	}
	p.Worktrees = append(slices.Clip(p.Worktrees), top)
	m.touch(p)
}
