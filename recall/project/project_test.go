package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

func TestAProjectIsItsRepositoryElseItsFolder(t *testing.T) {
	need.Program(t, "git")
	home := Real(t.TempDir())
	for _, args := range [][]string{
		{"init", "."}, // dotfiles
		{"init", "repo"}, {"-C", "repo", "commit", "--allow-empty", "-m", "x"}, {"-C", "repo", "worktree", "add", "../tree"}, {"init", "repo/nested"},
	} {
		git := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
		git.Dir, git.Env = home, append(os.Environ(), "HOME="+home)
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	for dir, want := range map[string]string{
		"repo": "repo", "repo/gone/deep": "repo", "tree": "repo", "tree/sub": "repo", "repo/nested/x": "repo/nested", "plain/sub": "plain/sub", ".": ".",
	} {
		if got := Of(filepath.Join(home, dir), home); got != filepath.Join(home, want) {
			t.Errorf("%s is in %s, want %s", dir, got, want)
		}
	}
	if got := Of(`Q:\work\a`, home); got != `Q:\work\a` {
		t.Errorf("another system's path became %s", got)
	}
}
