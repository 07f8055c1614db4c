//go:build unix

package guard

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWhatARuleCovers(t *testing.T) {
	home := resolved(t.TempDir())
	in := func(path string) string { return filepath.Join(home, path) }
	if err := errors.Join(os.MkdirAll(in("p/secrets"), 0o700), os.Mkdir(in("tree"), 0o700), os.Symlink("secrets", in("p/alias")),
		os.WriteFile(in("tree/.git"), []byte("gitdir: "+in("p/.git/worktrees/tree")+"\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		rule    Rule
		call    Call
		refused bool
	}{
		{Rule{Command: "commit.*-n", Project: in("p")}, Call{Command: "git commit \\\n -n", Dir: in("p/sub")}, true},
		{Rule{Command: "commit", Project: in("p")}, Call{Command: "git commit", Dir: in("tree")}, true},
		{Rule{Command: "commit", Project: in("p")}, Call{Command: "git commit", Dir: in("p2")}, false},
		{Rule{Command: "commit"}, Call{Command: "git commit", Dir: in("p2")}, true},
		{Rule{Command: "commit"}, Call{Path: "commit", Dir: in("p")}, false},
		{Rule{Path: "*.pem", Project: in("p")}, Call{Path: "a/b/c.pem", Dir: in("p")}, true},
		{Rule{Path: "*.pem", Project: in("p")}, Call{Path: "c.pem.txt", Dir: in("p")}, false},
		{Rule{Path: "secrets/*", Project: in("p")}, Call{Path: "../secrets/a/b", Dir: in("p/sub")}, true},
		{Rule{Path: "secrets/*", Project: in("p")}, Call{Path: "alias/a", Dir: in("p")}, true},
		{Rule{Path: "secrets/*", Project: in("p")}, Call{Path: "docs/secrets/a", Dir: in("p")}, false},
		{Rule{Path: "secrets/", Project: in("p")}, Call{Path: in("p/secrets/a"), Dir: in("p2")}, true},
		{Rule{Path: "db/**/*.sql", Project: in("p")}, Call{Path: "db/a.sql", Dir: in("tree")}, true},
		{Rule{Path: "db/*.sql"}, Call{Path: "x/db/a.sql", Dir: in("p2")}, true},
		{Rule{Path: "~/.ssh", Project: in("p")}, Call{Path: in(".ssh/config"), Dir: in("p"), Home: home}, true},
		{Rule{Path: in("etc/*")}, Call{Path: "../etc/hosts", Dir: in("p")}, true},
	} {
		broken := Rule{Command: "("}
		rule, err := File{Rules: []Rule{broken, c.rule}}.Refusing(c.call)
		if (rule != nil) != c.refused || (err != nil) != (!c.refused && c.call.Command != "") {
			t.Errorf("%+v on %+v: got %v, %v", c.rule, c.call, rule, err)
		}
	}
}

func TestOnlyAPathInsideTheProjectBecomesRelative(t *testing.T) {
	for path, want := range map[string]string{"/app7/gen/*": "./gen/*", "/srv7/app7/keys": "/srv7/app7/keys", "/app77/a": "/app77/a", "/app7/keys/": "./keys", "a/b": "a/b"} {
		if got := (Rule{Path: path, Project: "/app7"}).Portable().Path; got != want {
			t.Errorf("%s became %s", path, got)
		}
	}
}
