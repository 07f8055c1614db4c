package search

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/project"
)

// file is a path that is asked about, with slashes.
type file struct {
	abs string
	// inProject reports whether a session is of the project that it is in.
	inProject func(*session.Record) bool
	// inCheckout is its path in its repository, if it is in one.
	inCheckout string
	// tail stands in for abs when that does not exist, as with a bare name.
	tail string
}

func (s Searcher) newFile(typed, dir string) file {
	if before, line, ok := strings.Cut(filepath.Base(typed), ":"); ok && strings.Trim(line, "0123456789:") == "" {
		typed = filepath.Join(filepath.Dir(typed), before) // auth.go:42
	}
	abs := resolve(typed, dir)
	f := file{abs: abs}
	if checkout := project.Checkout(filepath.Dir(abs)); checkout != "" {
		f.inCheckout = strings.TrimPrefix(abs, filepath.ToSlash(checkout))
		name := s.Catalogue.ProjectOf(checkout)
		f.inProject = func(r *session.Record) bool { return s.Catalogue.Project(r) == name }
	}
	if _, err := os.Stat(abs); err != nil && !filepath.IsAbs(typed) {
		f.tail = "/" + filepath.ToSlash(filepath.Clean(typed))
	}
	return f
}

func resolve(name, dir string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return strings.ReplaceAll(project.Real(name), `\`, "/")
}

// is reports whether a name that a session used is the file: here, or in the
// other worktree, or at the earlier path, of the project that the session ran in.
func (f file) is(name string, r *session.Record) bool {
	abs := resolve(name, r.Dir)
	if abs == f.abs || f.tail != "" && strings.HasSuffix(abs, f.tail) {
		return true
	}
	worktree, samePlace := strings.CutSuffix(abs, f.inCheckout)
	return samePlace && f.inCheckout != "" && f.inProject(r) &&
		!project.Within(worktree, strings.TrimSuffix(f.abs, f.inCheckout)) && (project.Within(project.Real(r.Dir), worktree) || worktree == filepath.ToSlash(r.Root))
}

// in reports whether an entry names the file, and whether it changed it.
func (f file) in(e session.Entry, r *session.Record) (names, writes bool) {
	if e.Kind == session.Edit {
		names = f.is(e.Text, r)
		return names, names && e.Status == session.Passed
	}
	isFile := func(word string) bool {
		word = strings.TrimRight(strings.TrimLeft(word, ">"), ".")
		return strings.HasSuffix(word, path.Base(f.abs)) && (f.is(word, r) || strings.HasSuffix(f.abs, "/"+word))
	}
	names = strings.Contains(e.Text, f.abs) ||
		slices.ContainsFunc(strings.FieldsFunc(e.Text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`()[]{},;:?!*=", r) }), isFile)
	return names, names && e.Kind == session.Command && e.Status == session.Passed &&
		slices.ContainsFunc(shell.Parse(e.Text), func(s shell.Step) bool { return slices.ContainsFunc(s.Targets(), isFile) })
}
