// Package project says which project a folder belongs to: its git repository,
// worktrees and subfolders included, or else the folder itself.
package project

import (
	"os"
	"path/filepath"
	"strings"
)

// Of returns the project of dir. A folder that is gone, or that is another
// system's, still gets an answer, from those of its parents that remain.
//
// A repository at home or above it holds dotfiles. It does not make one
// project of every unversioned folder.
func Of(dir, home string) string {
	if !filepath.IsAbs(dir) {
		return dir
	}
	dir = Real(dir)
	checkout := Checkout(dir)
	if checkout == "" || Within(Real(home), checkout) {
		return dir
	}
	return mainCheckout(checkout)
}

// Checkout returns the nearest folder at or above dir that has a .git, or "".
func Checkout(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// mainCheckout follows a linked worktree to its repository. A submodule has no
// commondir, and is a project of its own.
func mainCheckout(checkout string) string {
	dotGit := filepath.Join(checkout, ".git")
	if info, err := os.Stat(dotGit); err != nil || info.IsDir() {
		return checkout
	}
	common, ok := follow(GitDir(dotGit), "commondir", "")
	if !ok {
		return checkout
	}
	if filepath.Base(common) == ".git" {
		return Real(filepath.Dir(common))
	}
	return Real(common) // a bare repository
}

// GitDir returns the folder that a .git is, or that it points to.
func GitDir(dotGit string) string {
	if dir, ok := follow(filepath.Dir(dotGit), filepath.Base(dotGit), "gitdir:"); ok {
		return dir
	}
	return dotGit
}

// follow reads a file in dir that holds a path, which may be relative to dir.
func follow(dir, name, prefix string) (string, bool) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return "", false
	}
	path := strings.TrimSpace(strings.TrimPrefix(string(data), prefix))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return filepath.Clean(path), true
}

// Real resolves the links in as much of path as exists.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(Real(parent), filepath.Base(path))
}

// Within reports whether path is dir or lies below it.
func Within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// IsFolder reports whether there is a folder at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
