// Package project says which project a folder belongs to, as the disk is now: its
// repository, with worktrees, submodules and subfolders, or else the folder itself.
package project

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Of returns the project of dir. A folder that is gone, or that is another
// system's, still gets an answer, from those of its parents that remain.
func Of(dir, home string) string {
	if !filepath.IsAbs(dir) {
		return dir
	}
	dir = Real(dir)
	_, root := Roots(dir, home)
	return cmp.Or(root, dir)
}

// Innermost is Of, but takes a submodule for a project of its own.
func Innermost(dir, home string) string {
	if top, _ := Roots(Real(dir), home); top != "" && filepath.IsAbs(dir) {
		return mainCheckout(workingCopy(Real(dir)))
	}
	return Of(dir, home)
}

func workingCopy(dir string) string { return nearest(dir, ".git", filepath.Join(".jj", "repo")) }

// Roots returns the top of the working copy that a resolved folder is in, and of
// that repository's main one. Outside a repository both are "".
//
// A repository at home or above it holds dotfiles. It does not make one
// project of every unversioned folder.
func Roots(dir, home string) (top, root string) {
	top = workingCopy(dir)
	if top == "" || Within(Real(home), top) {
		return "", ""
	}
	root = mainCheckout(top)
	if isSubmodule(root) {
		if outerTop, outerRoot := Roots(filepath.Dir(root), home); outerTop != "" {
			if root == top {
				top = outerTop
			}
			root = outerRoot
		}
	}
	return top, root
}

// Checkout returns the nearest folder at or above dir that has a .git, or "".
func Checkout(dir string) string { return nearest(dir, ".git") }

// nearest returns the first folder at or above dir that has one of some files, or "".
func nearest(dir string, names ...string) string {
	for previous := ""; dir != previous; dir, previous = filepath.Dir(dir), dir {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return dir
			}
		}
	}
	return ""
}

// isSubmodule reports whether the checkout above a repository has it as a part.
func isSubmodule(root string) bool {
	outer := Checkout(filepath.Dir(root))
	if outer == "" || outer == root {
		return false
	}
	if Within(GitDir(filepath.Join(root, ".git")), filepath.Join(GitDir(filepath.Join(outer, ".git")), "modules")) ||
		Within(root, filepath.Join(outer, ".git", "modules")) { // as the repository of a submodule's worktree is
		return true
	}
	modules, _ := os.ReadFile(filepath.Join(outer, ".gitmodules")) // most have none
	for line := range strings.Lines(string(modules)) {
		if key, path, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "path" && filepath.Join(outer, strings.Trim(path, " \t\r\n\"")) == root {
			return true
		}
	}
	return false
}

// mainCheckout follows a git worktree, or a jj workspace, to its repository.
func mainCheckout(checkout string) string {
	if repo, ok := follow(filepath.Join(checkout, ".jj"), "repo", ""); ok && IsFolder(repo) {
		return Real(filepath.Dir(filepath.Dir(repo)))
	}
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

// CommonDir returns the folder that holds a git folder's refs: itself, unless it is a worktree's.
func CommonDir(gitDir string) string {
	if common, ok := follow(gitDir, "commondir", ""); ok {
		return common
	}
	return gitDir
}

// follow reads a file in dir that holds a path, which may be relative to dir.
func follow(dir, name, prefix string) (string, bool) {
	if info, err := os.Stat(filepath.Join(dir, name)); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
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

// IsFolder reports whether there is a folder at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
