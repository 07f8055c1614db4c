package places

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/project"
)

// meet takes in a repository that has not been seen before. What its relatives are now
// decides what it is to them.
func (m *Map) meet(p *place, s sight) {
	p.Repository = describe(s)
	m.touch(p)
	m.noteParent(p)
	for _, top := range worktreesOf(s.Dir) {
		m.noteWorktree(p, top)
	}
	m.gatherFolders(p)
	steps := sync.OnceValue(func() map[uint64]bool { return stepsOf(s.Dir) })
	for _, other := range m.all {
		if other == p || !isRepository(other) || other.Absorbed {
			continue
		}
		copied := isCopy(p, other, steps)
		if copied || p.Origin != "" && (other.Origin == p.Origin || other.Path == p.Origin) {
			m.refresh(other)
		}
		// It may have been given its remote, and then removed, since it was last seen.
		published := p.Origin != "" && other.Origin == "" && other.Tip != "" && (other.Gone || !project.IsFolder(other.Path)) && beganWith(s.Dir, other.Tip)
		if (copied && other.Gone || published) && !m.leadsTo(other, p) {
			set(m, other, &other.Gone, true)
			p.Joined, m.unsaved.moved = other.ID, true
		}
	}
}

// isCopy reports whether a repository began as a copy of another's folder. A move to another
// disk is that, and so is a restore from a backup.
func isCopy(p, of *place, steps func() map[uint64]bool) bool {
	if p.Origin != of.Origin {
		return false
	}
	if sameTime := p.Made == of.Made || p.Made == of.Made/1e9*1e9; sameTime && p.Made != 0 { // tar keeps whole seconds
		return of.Step == 0 || steps()[of.Step]
	}
	return of.Path != p.Path && of.Step != 0 && steps()[of.Step]
}

// refresh is Review, for one repository.
func (m *Map) refresh(p *place) {
	if p.Retired {
		return
	}
	if s := m.look(p.Path); s.exists && m.settle(s) == p {
		m.update(p, describe(s))
	} else {
		set(m, p, &p.Gone, true)
	}
}

// gatherFolders gives a repository its subfolders from before git init, and the worktrees
// that were gone before it was seen.
func (m *Map) gatherFolders(p *place) {
	for _, folder := range m.all {
		holds := func(top string) bool { return strings.HasPrefix(folder.Path, top) && project.Within(folder.Path, top) }
		if !isRepository(folder) && m.byPath[folder.Path] == folder &&
			(holds(p.Path) && m.look(folder.Path).root == p.Path || folder.Unseen && slices.ContainsFunc(p.Worktrees, holds)) {
			m.absorb(folder, p)
		}
	}
}
