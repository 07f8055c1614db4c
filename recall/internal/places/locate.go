package places

import (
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
	s.exists = project.IsFolder(s.dir)
	if s.top, s.root = project.Roots(s.dir, m.config.Home); s.root != "" && m.config.Identify != nil {
		s.Identity = m.config.Identify(s.root)
	}
	return s
}

// Locate returns the place of a folder, which may be gone. This is where a move
// is noticed.
func (m *Map) Locate(dir string) (id session.Place) {
	s := m.look(dir)
	m.change(func() { id = m.settle(s).ID })
	return id
}

func (m *Map) settle(s sight) *place {
	if p := m.remembered(s); p != nil {
		return p
	}
	if s.root == "" {
		return m.folder(s.dir, s.exists)
	}
	if s.Dir == "" { // as in a worktree whose repository has moved
		if p := m.earlierAt(s.top); p != nil && slices.Contains(p.Worktrees, s.top) {
			return p
		}
		return m.folder(s.root, true)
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

func isRepository(p *place) bool { return p.File != 0 }

func (m *Map) folder(path string, exists bool) *place {
	p := m.byPath[path]
	if p != nil && isRepository(p) {
		m.retire(p)
		p = nil
	}
	if p == nil {
		p = m.create(path)
		p.Unseen = filepath.IsAbs(path)
	}
	m.seeFolder(p, exists)
	return p
}

func (m *Map) seeFolder(p *place, exists bool) {
	set(m, p, &p.Gone, !exists)
	set(m, p, &p.Unseen, p.Unseen && !exists)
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
	case occupant != nil && !isRepository(occupant) && (!occupant.Gone || occupant.Unseen):
		p = occupant // the folder has had its git init
		m.meet(p, s)
	default:
		m.retire(occupant)
		p = m.create(s.root)
		m.meet(p, s)
	}
	m.seeFolder(p, true)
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
		p.Retired, p.Gone, m.unsaved.moved = true, true, true
		m.touch(p)
	}
}

func (m *Map) move(p *place, s sight) {
	from := p.Path
	if m.byPath[from] == p {
		delete(m.byPath, from)
	}
	p.Former = slices.DeleteFunc(slices.Concat(p.Former, []string{from}), func(path string) bool { return path == s.root })
	p.Path, p.Retired, m.byPath[s.root], m.unsaved.moved = s.root, false, p, true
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

// meet takes in a repository that has not been seen before. Whether its relatives are
// still there decides what it is to them.
func (m *Map) meet(p *place, s sight) {
	p.Repository = describe(s)
	m.touch(p)
	m.noteParent(p)
	for _, top := range worktreesOf(s.Dir) {
		m.noteWorktree(p, top)
	}
	m.gatherFolders(p)
	var steps map[uint64]bool
	for _, other := range m.all {
		related := other.Origin == p.Origin || other.Path == p.Origin
		if other == p || !related || !isRepository(other) || other.Absorbed {
			continue
		}
		if steps == nil {
			steps = stepsOf(s.Dir)
		}
		// A move to another disk is a copy, after which the original is gone.
		copied := other.Origin == p.Origin && (other.Made == p.Made && p.Made != 0 && (other.Step == 0 || steps[other.Step]) ||
			other.Path != p.Path && steps[other.Step])
		if copied || p.Origin != "" {
			set(m, other, &other.Gone, other.Retired || !m.isThere(other))
		}
		if copied && other.Gone && !m.leadsTo(other, p) {
			p.Joined, m.unsaved.moved = other.ID, true
		}
	}
}

// gatherFolders gives a repository its subfolders from before git init, and the worktrees
// that were gone before it was seen.
func (m *Map) gatherFolders(p *place) {
	for _, folder := range m.all {
		holds := func(top string) bool { return project.Within(folder.Path, top) }
		if !isRepository(folder) && m.byPath[folder.Path] == folder &&
			(holds(p.Path) && m.look(folder.Path).root == p.Path || folder.Unseen && slices.ContainsFunc(p.Worktrees, holds)) {
			m.absorb(folder, p)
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
