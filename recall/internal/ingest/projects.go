package ingest

import (
	"os"

	"gander/recall/internal/session"
	"gander/recall/project"
)

// projects remembers the project of each folder.
type projects struct {
	home  string
	byDir map[string]string
}

func newProjects(home string, records []*session.Record) projects {
	p := projects{home, map[string]string{}}
	for _, r := range records {
		p.byDir[r.Dir] = r.Project
	}
	return p
}

func (p projects) of(dir string) string {
	name, ok := p.byDir[dir]
	if !ok {
		name = project.Of(dir, p.home)
		p.byDir[dir] = name
	}
	return name
}

// review returns the ids of the sessions whose folder has joined or left a
// repository. One that is gone, as a finished worktree is, stays where it was.
func (p projects) review(heads map[string]session.Head) (ids []string) {
	moved := map[string]bool{}
	for id, head := range heads {
		if _, seen := moved[head.Dir]; !seen {
			before, ok := p.byDir[head.Dir]
			if _, err := os.Stat(head.Dir); ok && err == nil {
				delete(p.byDir, head.Dir)
			}
			moved[head.Dir] = p.of(head.Dir) != before
		}
		if moved[head.Dir] {
			ids = append(ids, id)
		}
	}
	return ids
}
