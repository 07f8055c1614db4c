//go:build unix

package recall

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// repository is a fixture whose project is a real one, begun 50 days ago.
type repository struct {
	*fixture
	root string
}

func newRepository(t *testing.T) repository {
	need.Program(t, "git")
	base, err := filepath.EvalSymlinks(t.TempDir())
	expect.NoError(t, err)
	r := repository{newFixture(t), base}
	r.sh(50, "git init -b main shop; cd shop; seq 40 > app.ts; save Begin")
	r.root = filepath.Join(base, "shop")
	return r
}

// sh runs a script some days ago. Its save commits everything.
func (r repository) sh(daysAgo int, script string) {
	r.t.Helper()
	at := r.now.AddDate(0, 0, -daysAgo).Add(time.Hour).Format(time.RFC3339)
	cmd := exec.Command("sh", "-ec", `save() { git add -A; git commit -m "$1"; }; `+script)
	cmd.Dir, cmd.Env = r.root, append(cmd.Environ(), "HOME="+r.t.TempDir(), "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true")
	for _, who := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		cmd.Env = append(cmd.Env, who+"DATE="+at, who+"NAME=test", who+"EMAIL=test@example.invalid")
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v: %s", script, err, out)
	}
}

func (r repository) session(id string, daysAgo int, folder string, messages ...[]gt.Message) {
	r.goose.Add(gt.Session{ID: id, Dir: filepath.Join(r.root, folder), Time: r.now.AddDate(0, 0, -daysAgo)}, messages...)
	r.sync()
}

func (r repository) look() { r.LookAtCheckouts(r.t.Context(), r.root) }

var standing = regexp.MustCompile(`^- \S+ \([\d-]+(?:, )?(.*?)\): .*?(?: \| Since: (.*))?$`)

// became is what a hit says of the work, beyond quoting it.
func (r repository) became() string {
	hits, silence := r.Recall(Prompt{Text: "is the catalogue served over GraphQL?", Scope: Scope{Projects: []string{r.root}}, Dir: r.root, Strictness: Normal, Budget: 1250})
	if len(hits) != 1 {
		r.t.Fatal(hits, silence)
	}
	return strings.Join(standing.FindStringSubmatch(hits[0].Text)[1:], "")
}

var graphQL = worked("Serve the catalogue over GraphQL", "app.ts", "The catalogue is now served over GraphQL with Apollo.")

func TestAHitSaysWhatBecameOfItsWork(t *testing.T) {
	const (
		branch, edit = "git switch -c gql", "{ echo gql; seq 2 40; } > app.ts; "
		kept, left   = edit + "save 'Add gql'", edit + "save 'Add gql'; git switch main"
		moveOn       = "echo more >> app.ts; save 'Move on'; "
		squash       = "git merge --squash gql; git commit -m 'GraphQL (#12)'; git branch -D gql; "
		unmerged     = "branch gql, not merged"
		reverted     = "its commit was reverted on 2026-06-05"
	)
	for name, c := range map[string]struct{ before, after, later, want string }{
		"unmerged":              {branch, left, "", unmerged},
		"deleted unmerged":      {branch, left, "git branch -D gql", unmerged},
		"still checked out":     {branch, kept, "", ""},
		"merged":                {branch, left, "git merge --no-ff gql; git branch -d gql", ""},
		"rebased":               {branch, left, moveOn + "git rebase main gql; git switch main; git merge gql; git branch -d gql", ""},
		"squashed":              {branch, left, squash, ""},
		"squashed onto changes": {branch, left, moveOn + squash, "branch gql"},
		"stashed":               {branch, edit + "git stash; git switch main", "", "branch gql"},
		"branched after":        {"", branch + "; " + left, "", unmerged},
		"a file in common":      {branch, "echo x > .gitignore; " + left, "echo x > .gitignore; save Ignore", unmerged},
		"a subject in common":   {branch, edit + "save 'Address review comments'; git switch main", "echo x > other; save 'Address review comments'", unmerged},
		"reflog expired":        {branch, left, "git reflog expire --expire=all --all", unmerged},
		"reverted":              {"", kept, "git revert HEAD", reverted},
		"amended and reverted":  {"", kept + "; echo z >> app.ts; git commit -a --amend -m 'Add GraphQL'", "git revert HEAD", reverted},
		"backed out":            {"", kept, "git revert --no-commit HEAD; save 'Back out GraphQL'", reverted},
		"merge reverted":        {branch, left, "git merge --no-ff gql; git revert -m 1 HEAD", reverted},
		"squash reverted":       {branch, left, squash + "git revert HEAD", reverted},
		"revert reverted":       {"", kept, "git revert HEAD; git revert HEAD", ""},
		"picked again":          {"", kept, "git revert HEAD; git cherry-pick HEAD~1", ""},
		"another reverted":      {"", kept, moveOn + "git revert HEAD", ""},
		"reset":                 {"", kept, "git reset --hard HEAD~1", reverted},
		"reset with another":    {"echo old >> app.ts; save Earlier", kept, moveOn + "git reset --hard HEAD~3", reverted},
		"reset, then more work": {"", kept, "git reset --hard HEAD~1; echo x > other; save Other", reverted},
		"reset of a new file":   {"git mv app.ts b.ts; save Move", kept, "git reset --hard HEAD~1", reverted},
		"reset, but kept":       {"", kept, "git reset HEAD~1", ""},
		"reset to squash":       {"", kept, moveOn + "git reset --soft HEAD~2; echo end >> app.ts; save 'All in one'", ""},
		"reset and back":        {"", kept, "git reset --hard HEAD~1; git reset --hard HEAD@{1}", ""},
		"another reset":         {"", kept, moveOn + "git reset --hard HEAD~1", ""},
		"deleted":               {"", kept, "git rm app.ts; save Drop", "app.ts was deleted"},
		"renamed twice":         {"", kept, "git mv app.ts b.ts; save One; mkdir web; git mv b.ts web; save Two", "app.ts was renamed to web/b.ts"},
		"moved, uncommitted":    {"", kept, "mv app.ts b.ts", "app.ts was deleted or moved"},
		"rewritten":             {"", kept, "seq 500 540 > app.ts; save Anew", "app.ts has changed much"},
		"one line, often":       {"", kept, "for i in $(seq 21); do { echo v$i; seq 2 40; } > app.ts; save Bump; done", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t)
			r.sh(21, c.before)
			r.session("work", 20, "", graphQL)
			r.sh(20, c.after)
			r.sh(10, c.later)
			r.look()
			expect.Equal(t, r.became(), c.want)
		})
	}
}

func TestAPromptDoesNotRunGit(t *testing.T) {
	r := newRepository(t)
	r.session("work", 20, "", graphQL)
	r.sh(20, "echo gql >> app.ts; save 'Add gql'; git revert HEAD")
	expect.Equal(t, r.became(), "")
	r.look()
	expect.Holds(t, r.became(), "reverted")
}

func TestABranchIsKnownFromAWorktreeOrFromTheSessionsOwnCommands(t *testing.T) {
	r := newRepository(t)
	r.sh(21, "git worktree add -b gql ../tree")
	r.session("work", 20, "../tree", graphQL)
	r.sh(20, "cd ../tree; echo gql >> app.ts; save 'Add gql'")
	r.look()
	expect.Equal(t, r.became(), "branch gql, not merged")
	r.sh(10, "git worktree remove ../tree")
	r.look()
	expect.Equal(t, r.became(), "branch gql, not merged")

	f := newFixture(t)
	f.add("work", 20, graphQL, gt.User("commit that"), gt.Shell("git switch -c gql && git commit -am gql", "Switched to a new branch 'gql'\n[gql 1a2b3c4] gql", 0), gt.Assistant("Committed."))
	expect.Equal(t, f.sync().Sessions(Search{Scope: here, Limit: 1})[0].Branch, "gql")
}

func TestAGapInTheReflogPutsNoSessionOnADeadBranch(t *testing.T) {
	r := newRepository(t)
	r.sh(40, "git switch -c gql; echo gql >> app.ts; save 'Add gql'; git switch main; git branch -D gql")
	r.session("later", 5, "", worked("Round the VAT", "vat.ts", "It is rounded."))
	r.sh(5, "echo x > vat.ts; save VAT; git reflog expire --expire=never --expire-unreachable=now --all")
	r.look()
	expect.Lacks(t, r.Sessions(Search{Scope: Scope{Projects: []string{r.root}}, Dir: r.root, Limit: 1})[0].Standing(), "gql")
}

func TestTheBriefPrefersThisBranch(t *testing.T) {
	r := newRepository(t)
	r.sh(21, "git switch -c gql")
	r.session("branched", 20, "", graphQL)
	r.sh(20, "echo gql >> app.ts; save 'Add gql'; git switch main")
	for day := 1; day < 5; day++ {
		r.session(fmt.Sprint("trunk", day), day, "", worked(fmt.Sprint("Build the widget", day), "app.ts", "It is built."))
	}
	r.look()
	expect.Holds(t, r.briefedIn(r.root)[:20], "trunk1")
	r.sh(0, "git switch gql")
	r.look()
	expect.Holds(t, r.briefedIn(r.root)[:20], "branched")
}
