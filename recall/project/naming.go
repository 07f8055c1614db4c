package project

import "path/filepath"

// Naming is how a system spells and compares paths. Its rules are the shim's, which this
// layer may not import.
type Naming interface {
	Real(path string) string
	Within(path, dir string) bool
	Same(a, b string) bool
}

var naming Naming = literal{}

// UseNaming must be called before any path is looked at. Without it, paths that differ
// in any letter are different.
func UseNaming(n Naming) { naming = n }

// Real resolves the links in as much of path as exists.
func Real(path string) string { return naming.Real(path) }

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool { return naming.Within(path, dir) }

// Same reports whether two resolved paths name one file.
func Same(a, b string) bool { return naming.Same(a, b) }

type literal struct{}

func (l literal) Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(l.Real(parent), filepath.Base(path))
}

func (literal) Within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func (literal) Same(a, b string) bool { return a == b }
