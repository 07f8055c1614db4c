package delivery

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"gander/daemon/userfile"
	"gander/recall/project"
)

// inRepository leaves out a repository of dotfiles, where only tracking matters.
func (in *Inspector) inRepository(path string) bool {
	checkout := project.Checkout(filepath.Dir(project.Real(path)))
	return checkout != "" && !project.Within(project.Real(in.Layout.Config), checkout)
}

// isTracked asks git, again only when the repository's index has changed. If
// git cannot say, the file is taken to be tracked.
func (in *Inspector) isTracked(path string) bool {
	tree := project.Checkout(filepath.Dir(path))
	gitDir := filepath.Join(tree, ".git")
	if tree == "" {
		if tree, gitDir = in.Home, in.bareDotfiles(); gitDir == "" || !project.Within(path, project.Real(tree)) {
			return false
		}
	}
	cached, _ := in.tracked.LoadOrStore(path, new(userfile.Cache[bool]))
	cache, _ := cached.(*userfile.Cache[bool])
	return cache.Get(filepath.Join(project.GitDir(gitDir), "index"), func() bool {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		git := project.Git(ctx, "--git-dir", gitDir, "--work-tree", tree, "-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files", "--", path)
		git.Dir = tree
		listed, err := git.Output()
		if err != nil {
			in.tracked.Delete(path) // ask again next time
		}
		return err != nil || len(listed) > 0
	})
}

// bareDotfiles finds a repository of the home folder that is kept outside it,
// in the places where the usual guides and yadm put one.
func (in *Inspector) bareDotfiles() string {
	for _, name := range []string{".dotfiles", ".cfg", ".local/share/yadm/repo.git"} {
		if _, err := os.Stat(filepath.Join(in.Home, name, "HEAD")); err == nil {
			return filepath.Join(in.Home, name)
		}
	}
	return ""
}
