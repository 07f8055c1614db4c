package places

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/project"
)

// Move makes all that is known under an old path, or a project's name, part of the
// project of a folder. It returns the names that the old projects had, and the new one.
//
// History that is stranded at the path is meant sooner than a project that is there now.
func (m *Map) Move(old, dir string) (from []string, to string, err error) {
	m.Review()
	id := m.Locate(dir)
	if to = m.Get(id).Project; filepath.IsAbs(old) {
		old = project.Real(old)
	}
	if from, err = m.projectsAt(old, to); err != nil {
		return nil, to, err
	}
	inherited := slices.Contains(m.Get(id).Paths, old) && m.Get(id).Path != old
	if inherited && slices.ContainsFunc(m.All(), func(l *Located) bool { return l.Own == old && !l.Gone }) {
		from = slices.DeleteFunc(from, func(name string) bool { return name == old }) // another project has only taken its old path
	}
	if len(from) == 0 && !inherited {
		if slices.Contains(m.Get(id).Paths, old) || slices.Contains(m.Get(id).Allowed, old) || project.Within(old, to) {
			return nil, to, fmt.Errorf("%s is already part of %s", old, to)
		}
		return nil, to, fmt.Errorf("gander knows no project at %s: `gander project list` shows them", old)
	}
	m.change(func() {
		into := m.byID[id]
		for _, l := range m.All() {
			p := m.byID[l.ID]
			if p != into && !p.Absorbed && slices.Contains(from, l.Own) {
				m.absorb(p, into)
			}
		}
		if inherited {
			into.Allowed = append(slices.Clip(into.Allowed), old)
		}
		m.unsaved.moved = true
		m.touch(into)
	})
	return from, to, m.Save()
}

// projectsAt lists the projects, other than one, that a path or a name stands for.
func (m *Map) projectsAt(old, except string) ([]string, error) {
	var gone, earlier, below, present []string
	for _, l := range m.All() {
		switch {
		case !l.leads || l.Own == except:
		case l.Own == old && l.Gone:
			gone = append(gone, l.Own)
		case l.Own == old:
			present = append(present, l.Own)
		case l.Path == old:
			earlier = append(earlier, l.Own)
		case l.Unseen && project.Within(l.Path, old): // nothing could tell that it was a subfolder
			below = append(below, l.Own)
		}
	}
	switch {
	case len(gone) > 0:
		return append(gone, below...), nil
	case len(earlier) > 1:
		return nil, fmt.Errorf("several projects have been at %s: name one of '%s'", old, strings.Join(earlier, "', '"))
	case len(earlier) > 0:
		return earlier, nil
	}
	return append(present, below...), nil
}
