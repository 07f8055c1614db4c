package pathname

import (
	"path"
	"slices"
	"strings"
)

// Covers reports whether a glob matches a resolved path, or a folder that it is in. The glob
// starts at root, or with none at the top of the disk. ** is any number of folders.
func (s System) Covers(glob, root, name string) bool {
	parts := s.parts(name)
	if root != "" {
		var inside bool
		if parts, inside = s.below(name, root); !inside {
			return false
		}
	}
	readings := [][]string{split(glob)}
	if s.Windows { // where a backslash is either an escape, as a team's file has it, or a slash
		readings = append(readings, s.parts(glob))
	}
	covers := func(f Folding) bool {
		return slices.ContainsFunc(readings, func(glob []string) bool { return f.match(glob, parts) })
	}
	if covers(Folding{}) {
		return true
	} else if s.Ignores == nil || !covers(Folding{true, true}) && !covers(Folding{Case: true}) {
		return false
	}
	f := s.Ignores(name)
	return covers(f) || f.Composition && covers(Folding{Case: f.Case}) // ? stands for a composed letter
}

func (f Folding) match(glob, parts []string) bool {
	switch {
	case len(glob) == 0:
		return true
	case len(parts) == 0:
		return false
	case glob[0] == "**":
		return f.match(glob[1:], parts) || f.match(glob, parts[1:])
	}
	ok, _ := path.Match(f.apply(glob[0]), f.apply(parts[0])) // a bad glob matches nothing
	return ok && f.match(glob[1:], parts[1:])
}

// HasFolder reports whether a glob has more than a name.
func (s System) HasFolder(glob string) bool {
	return strings.Contains(strings.TrimSuffix(s.ToSlash(glob), "/"), "/")
}

// ToSlash turns the system's separators into forward slashes.
func (s System) ToSlash(name string) string {
	if s.Windows {
		return strings.ReplaceAll(name, `\`, "/")
	}
	return name
}
