package places

import (
	"path/filepath"
	"slices"

	"gander/recall/internal/storage"
)

// Review looks at every place again: whether it is still there, what its repository
// says now, and whether a plain folder has become part of one.
func (m *Map) Review() {
	type finding struct {
		*place
		path       string
		sight      sight
		repository storage.Repository
		worktrees  []string
	}
	var findings []finding
	m.mu.Lock()
	for _, p := range m.all {
		if m.byPath[p.Path] == p && filepath.IsAbs(p.Path) {
			findings = append(findings, finding{place: p, path: p.Path})
		}
	}
	m.mu.Unlock()
	for i := range findings { // without the lock, since a disk may be slow
		f := &findings[i]
		if f.sight = m.look(f.path); f.sight.Dir != "" {
			f.repository, f.worktrees = describe(f.sight), worktreesOf(f.sight.Dir)
		}
	}
	m.change(func() {
		findings = slices.DeleteFunc(findings, func(f finding) bool { return m.byPath[f.path] != f.place })
		for _, f := range findings {
			if f.sight.Dir == "" && !isRepository(f.place) {
				continue
			}
			if !f.sight.exists || m.settle(f.sight) != f.place {
				set(m, f.place, &f.Gone, f.Gone || isRepository(f.place))
				continue
			}
			m.update(f.place, f.repository)
			for _, top := range f.worktrees {
				m.noteWorktree(f.place, top)
			}
		}
		for _, f := range findings {
			if !isRepository(f.place) && !f.Retired {
				m.reviewFolder(f.place, f.sight)
			}
		}
	})
}

// update takes in what a repository says now. A commit changes no project, unless it has clones.
func (m *Map) update(p *place, now storage.Repository) {
	if p.Repository == now {
		return
	}
	if p.Ahead != now.Ahead && slices.ContainsFunc(m.all, func(q *place) bool { return q != p && (q.Origin == p.Origin || q.Joined == p.ID || p.Joined == q.ID) }) {
		m.touch(p)
	}
	p.Repository, m.unsaved.places[p.ID] = now, true
}

func (m *Map) reviewFolder(p *place, s sight) {
	var owner *place
	switch {
	case s.root != "" && s.root != p.Path:
		s.exists = true // its repository does
		owner = m.settle(s)
	case p.Unseen || s.root != "": // it may be a worktree that git still lists
		for dir := p.Path; owner == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			owner = m.worktreeOwner(dir)
		}
	}
	if owner == nil || owner == p {
		m.seeFolder(p, s)
	} else {
		m.absorb(p, owner)
	}
}

// absorb makes a place part of another's project for good.
func (m *Map) absorb(p, into *place) {
	if m.byPath[p.Path] == p {
		delete(m.byPath, p.Path)
	}
	if m.leadsTo(into, p) {
		set(m, into, &into.Joined, 0)
	}
	p.Joined, p.Absorbed, p.Unseen, m.unsaved.moved = into.ID, true, false, true
	m.touch(p)
}
