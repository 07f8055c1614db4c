// Package pathname holds every rule by which gander compares paths. The system is a
// value, so the rules of all three can be tested on any.
package pathname

import (
	"path"
	"slices"
	"strings"
)

// System is how one spells its paths, and what its disks say of them.
type System struct {
	// Windows has drives, and takes a backslash for a slash.
	Windows bool
	// Resolve returns a path as the disk spells it, with its links followed, if all of it exists.
	Resolve func(path string) (string, bool)
	// Ignores says what the volume of a path does not tell apart. The path need not exist. Nil is nothing.
	Ignores func(path string) Folding
}

// Folding is the differences that make no other name.
type Folding struct {
	Case bool
	// Composition is whether an accented letter is one character or two.
	Composition bool
}

func (f Folding) apply(name string) string {
	if f.Composition {
		name = decomposed(name)
	}
	if f.Case {
		name = strings.ToLower(strings.ToUpper(name)) // which makes one of both Greek sigmas
	}
	return name
}

// IsAbs reports whether a path depends on no working folder.
func (s System) IsAbs(name string) bool {
	volume, rest := s.cutVolume(name)
	if s.Windows {
		return len(volume) > len("C:") || volume != "" && strings.HasPrefix(rest, "/")
	}
	return strings.HasPrefix(rest, "/")
}

// Abs takes a path from a folder.
func (s System) Abs(name, dir string) string {
	own, rest := s.cutVolume(name)
	volume, _ := s.cutVolume(dir)
	switch {
	case s.IsAbs(name) || dir == "":
		return s.Clean(name)
	case own != "" && own != volume: // D:notes, from another drive
		return s.Clean(own + "/" + rest)
	case strings.HasPrefix(rest, "/"):
		return s.Clean(volume + rest)
	}
	return s.Clean(dir + "/" + rest)
}

// Clean returns the plainest spelling that needs no look at the disk.
func (s System) Clean(name string) string {
	if s.Windows {
		return strings.ReplaceAll(s.slashed(name), "/", `\`)
	}
	return path.Clean(name)
}

// slashed is Clean with forward slashes.
func (s System) slashed(name string) string {
	volume, rest := s.cutVolume(name)
	if s.Windows {
		return volume + withoutIgnoredEnds(rest, len(volume) > len("C:"))
	}
	return path.Clean(rest)
}

// Real follows the links in as much of a path as exists, and spells that as the disk does.
func (s System) Real(name string) string {
	if s.Windows { // which takes .. away before it follows a link
		name = s.Clean(name)
	}
	if resolved, ok := s.Resolve(name); ok {
		return s.Clean(resolved)
	}
	volume, rest := s.cutVolume(s.slashed(name))
	if parent := path.Dir(rest); parent != rest {
		return s.Clean(s.Real(volume+parent) + "/" + path.Base(rest))
	}
	return s.Clean(name)
}

// Same reports whether two resolved paths name one file.
func (s System) Same(a, b string) bool {
	if a == b || s.Ignores == nil {
		return a == b
	}
	rest, inside := s.below(a, b)
	return inside && len(rest) == 0
}

// Within reports whether a resolved path is a folder, or lies below it.
func (s System) Within(name, dir string) bool {
	_, inside := s.below(name, dir)
	return inside
}

// Relative names a path from a folder that it is Within, with forward slashes.
func (s System) Relative(name, dir string) (string, bool) {
	rest, inside := s.below(name, dir)
	return strings.Join(rest, "/"), inside
}

func (s System) below(name, dir string) (rest []string, inside bool) {
	parts, above := s.parts(name), s.parts(dir)
	if len(parts) < len(above) || s.IsAbs(name) != s.IsAbs(dir) {
		return nil, false
	}
	starts := func(f Folding) bool {
		return slices.EqualFunc(parts[:len(above)], above, func(a, b string) bool { return a == b || f.apply(a) == f.apply(b) })
	}
	// The volume is asked only where its answer decides.
	if starts(Folding{}) || s.Ignores != nil && starts(Folding{true, true}) && starts(s.Ignores(dir)) {
		return parts[len(above):], !slices.Contains(parts[len(above):], "..")
	}
	return nil, false
}

func (s System) parts(name string) []string { return split(s.slashed(name)) }

func split(slashed string) []string {
	return slices.DeleteFunc(strings.Split(slashed, "/"), func(part string) bool { return part == "" || part == "." })
}
