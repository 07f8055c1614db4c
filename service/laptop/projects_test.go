//go:build unix

package laptop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gander/hookshim"
	"gander/recall"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// developer is a home with gander installed, in which git can commit.
type developer struct {
	*rig.Home
	sessions int
}

func newDeveloper(t *testing.T) *developer {
	d := &developer{Home: rig.New(t).Install()}
	d.Git("", "config", "--global", "user.name", "test")
	d.Git("", "config", "--global", "user.email", "test@example.invalid")
	d.Git("", "config", "--global", "protocol.file.allow", "always")
	return d
}

// sh runs a script in the home folder. `repo DIR` makes a repository with one commit, and
// `commit DIR` adds one.
func (d *developer) sh(script string) {
	d.T.Helper()
	d.Must("", "sh", "-ec", `commit() { git -C "$1" commit -q --allow-empty -m "work on $1"; }; repo() { git init -qb main "$1"; commit "$1"; }; `+script)
}

// work leaves a solved session in a folder.
func (d *developer) work(dir string) {
	d.Store().Add(goosetest.Session{ID: "solved", Dir: d.Path(dir)}, goosetest.QA("Why does the jwt refresh fail?", "It cached the key in quokkaCache."))
	d.Gander("index")
}

// steer leaves a note and a guard rule too.
func (d *developer) steer(dir string) {
	d.work(dir)
	d.Must(dir, "gander", "remember", "Ask before deploying")
	d.Must(dir, "gander", "guard", "add", "--path", "secrets/**", "--reason", "Leave the keys")
}

func (d *developer) open(dir string) *rig.Session {
	d.sessions++
	return d.Open(fmt.Sprint("new", d.sessions), d.Path(dir))
}

func (d *developer) guarded(dir string) bool {
	write := hookshim.Event{Name: hookshim.PreToolUse, ToolName: "write", ToolInput: hookshim.ToolInput{Path: "secrets/key"}, WorkingDir: d.Path(dir)}
	session := d.open(dir)
	defer session.Fire(hookshim.SessionEnd)
	return strings.Contains(session.Send(write), "Leave the keys")
}

// has lists which of the history, the note and the rule a new session in a folder gets.
func (d *developer) has(dir string) (has string) {
	block := d.open(dir).Turn(reminder)
	for i, got := range []bool{strings.Contains(block, hit), strings.Contains(block, "Ask before deploying"), d.guarded(dir)} {
		if got {
			has += []string{"history", " note", " rule"}[i]
		}
	}
	return has
}

const everything = "history note rule"

func (d *developer) projects() (listed []string) {
	for _, p := range rig.JSON[struct{ Projects []recall.Project }](d.Home, "project", "list").Projects {
		listed = append(listed, strings.ReplaceAll(fmt.Sprint(p.Name, p.Folders, p.Sessions, p.Notes), d.Dir+"/", ""))
	}
	return listed
}

func (d *developer) rebuild() {
	d.Gander("service", "stop")
	expect.NoError(d.T, os.Remove(filepath.Join(d.Client().Paths.Data, "index.db")))
	d.Gander("index", "--rebuild")
}

func TestAProjectIsFollowed(t *testing.T) {
	const published = "repo api; git clone -q --bare api api.git; git -C api remote add origin ~/api.git"
	for name, c := range map[string]struct{ before, event string }{
		"a move":                                {"repo api", "mv api new"},
		"a move before any commit":              {"git init -q api", "mv api new"},
		"a move to another disk":                {"repo api", "cp -a api new; rm -rf api"},
		"a copy that keeps no times":            {"repo api; commit api", "cp -r api new; rm -rf api"},
		"a change of permissions":               {"repo api; commit api", "mv api new; chmod -R go-rwx new"},
		"a link left behind":                    {"repo api", "mv api new; ln -s new api"},
		"a fresh clone":                         {published, "rm -rf api; git clone -q api.git new"},
		"a second clone":                        {published, "git clone -q api.git new"},
		"a clone of the folder":                 {"repo api", "git clone -q api new; rm -rf api"},
		"a clone of its backup":                 {"repo api", "git clone -q --bare api backup.git; rm -rf api; git clone -q backup.git new"},
		"a worktree that has been moved":        {"repo api", "git -C api worktree add -q ../tree; git -C api worktree move ../tree ../new"},
		"a clone with work not yet pushed":      {published, "rm -rf api; git clone -q api.git new; commit new"},
		"a clone after publishing":              {"repo api", "git init -q --bare -b main hub.git; git -C api push -q ../hub.git main; rm -rf api; git clone -q hub.git new"},
		"a restore from tar":                    {"repo api; commit api", "tar cf saved.tar api; rm -rf api; tar xf saved.tar; mv api new"},
		"a move, with git's templates replaced": {"mkdir none; git config --global init.templateDir ~/none; repo api", "mv api new"},
		"a clone over ssh": {
			"repo api; git -C api remote add origin https://me:hunter2@example.invalid/Acme/api.git",
			"git clone -q api new; rm -rf api; git -C new remote set-url origin git@example.invalid:acme/api",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDeveloper(t)
			d.sh(c.before)
			d.steer("api")
			d.sh(c.event)
			expect.Equal(t, d.has("new"), everything)
			d.rebuild()
			expect.Equal(t, d.has("new"), everything)
			expect.Equal(t, len(d.projects()), 1)
			expect.Lacks(t, expect.Tree(t, d.Client().Paths.Data)+d.Read(d.Client().Paths.Guards()), "hunter2")
		})
	}
}

func TestAnotherRepositoryAtTheOldPathInheritsNothing(t *testing.T) {
	for _, first := range []string{"api", "billing"} {
		d := newDeveloper(t)
		d.sh("repo api; echo > api/auth.go")
		d.steer("api")
		d.Store().Append("solved", goosetest.Edit(d.Path("api/auth.go"), "key"))
		d.Gander("index")
		untouched := expect.Tree(t, d.Path("api"))
		d.sh("mv api billing; repo api")
		d.has(first)
		for range 2 {
			expect.Equal(t, d.has("api")+"|"+d.has("billing"), "|"+everything)
			d.rebuild()
		}
		expect.Equal(t, fmt.Sprint(d.projects()), "[billing[{billing false} {api true}] 1 1]")
		expect.Holds(t, d.Gander("guard", "list"), "(~/billing)")
		expect.Holds(t, d.Must("billing", "gander", "blame", "auth.go"), "solved")
		expect.Equal(t, strings.ReplaceAll(expect.Tree(t, d.Path("billing")), "billing", "api"), strings.ReplaceAll(untouched, "billing", "api"))

		// The session that was open goes on in the new repository, and takes nothing along.
		d.Store().Append("solved", goosetest.QA("where is the otter burrow", "Under the willow."))
		expect.Holds(t, d.Must("api", "gander", "search", "otter jwt"), "willow")
		expect.Lacks(t, d.Must("api", "gander", "search", "otter jwt"), "quokkaCache")
		expect.Lacks(t, d.Must("billing", "gander", "search", "otter jwt"), "willow")
	}
}

func TestASessionThatIsNotYetIndexedMovesWithItsRepository(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api")
	d.Gander("index")
	solving := d.Open("solved", d.Path("api"))
	solving.Prompt("Why does the jwt refresh fail?")
	d.Store().Append("solved", goosetest.QA("Why does the jwt refresh fail?", "It cached the key in quokkaCache."))
	d.sh("mv api billing; repo api") // in mid-turn, when the index waits
	solving.Fire(hookshim.Stop)
	d.Gander("index")
	expect.Equal(t, d.has("api")+"|"+d.has("billing"), "|history")
}

func TestARuleAndAPauseFollowAMoveThatNoDaemonSees(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api")
	d.steer("api")
	d.Gander("pause")
	d.Gander("service", "stop")
	d.sh("mv api billing; repo api")
	expect.Equal(t, fmt.Sprint(d.guarded("billing"), d.guarded("api"), d.Status().Daemon.Running), "true false false")
	d.Gander("unpause")
	d.has("billing")
	d.Gander("pause", "--project", "billing")
	d.sh("mv billing ledger")
	expect.Equal(t, d.has("ledger"), " rule")
	d.Gander("unpause", "--project", "ledger")
	expect.Equal(t, d.has("ledger"), everything)
}

func TestProjectsFromOneTemplateAreApart(t *testing.T) {
	for name, start := range map[string]string{
		"with remotes of their own": `git clone -q starter $1; git -C $1 remote set-url origin https://example.invalid/$1`,
		"with no remote":            `git clone -q starter $1; git -C $1 remote remove origin`,
		"with the remote left":      `git clone -q starter $1; commit $1`,
		"on a branch":               `git clone -q starter $1; git -C $1 remote rename origin template; git -C $1 checkout -qb dev; commit $1`,
		"begun again":               `git clone -q starter $1; rm -rf $1/.git; repo $1`,
		"copied":                    `cp -a starter $1; commit $1`,
	} {
		for _, then := range []string{"true", "rm -rf api"} {
			t.Run(name+", "+then, func(t *testing.T) {
				t.Parallel()
				d := newDeveloper(t)
				d.sh("repo starter; commit starter; set api; " + start)
				d.steer("api")
				d.sh(then + "; set blog; " + start)
				expect.Equal(t, d.has("blog"), "")
			})
		}
	}
}

func TestARepositoryThatIsBegunAgainInItsFolderKeepsItsHistoryAndLeavesItsTemplate(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo starter; git clone -q starter api")
	d.steer("api")
	d.sh("rm -rf api/.git; repo api; git clone -q starter blog")
	expect.Equal(t, d.has("blog")+"|"+d.has("starter")+"|"+d.has("api"), "||"+everything)
}

func TestACloneInheritsNothingFromThePlainFolderThatWasThere(t *testing.T) {
	d := newDeveloper(t)
	d.sh("mkdir api; repo other")
	d.steer("api")
	d.sh("mv api old; git clone -q other api")
	expect.Equal(t, d.has("api")+"|"+d.has("other"), "|")
}

func TestWhatWasSaidUnseenBeforeAMoveIsNotGivenToTheNextRepository(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api")
	d.work("api")
	d.Gander("service", "stop")
	d.Store().Append("solved", goosetest.QA("and the newt", "In the pond."))
	for _, id := range []string{"otter", "heron"} {
		d.Store().Add(goosetest.Session{ID: id, Dir: d.Path("api")}, goosetest.QA("where is the "+id, "By the "+id+" sign."))
	}
	d.sh("sleep 1.1; mv api billing; repo api") // goose's times are whole seconds
	expect.Equal(t, d.Must("api", "gander", "search", "newt otter heron"), "")
	expect.Holds(t, d.Must("billing", "gander", "search", "newt otter heron"), "solved", "otter sign", "heron sign")
}

func TestAReinstallRemembersWhereProjectsWere(t *testing.T) {
	for in, event := range map[string]string{"api": "mv api billing; repo api", "tree": "git -C api worktree remove ../tree; mv api billing; repo api"} {
		d := newDeveloper(t)
		d.sh("repo api; test " + in + " = api || git -C api worktree add -q ../tree")
		d.work(in)
		d.sh(event)
		d.Gander("uninstall")
		d.Install().Gander("index")
		expect.Equal(t, d.has("api")+"|"+d.has("billing"), "|history")
	}
}

func TestARuleMadeInASubmoduleStartsAtItsRoot(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api; repo lib; git -C api submodule -q add ../lib lib")
	d.steer("api/lib")
	d.sh("mv api billing")
	expect.Equal(t, d.has("billing/lib")+"|"+d.has("billing"), everything+"|history note")
}

func TestWhatSharesItsParentsHistory(t *testing.T) {
	// These are the files by which jj 0.40 ties a workspace to its repository.
	const jj = "mkdir -p api/.jj/repo/store tree/.jj; git init -q --bare api/.jj/repo/store/git; printf ../../api/.jj/repo > tree/.jj/repo"
	for name, c := range map[string]struct{ before, in, after string }{
		"a submodule":                   {"repo api; repo lib; git -C api submodule -q add ../lib lib", "api/lib", "true"},
		"a submodule made in place":     {"repo api; repo api/lib; git -C api submodule -q add ./lib lib", "api/lib", "true"},
		"a worktree's submodule":        {"repo api; repo lib; git -C api worktree add -q ../tree; git -C tree submodule -q add ~/lib lib", "tree/lib", "true"},
		"a folder from before git init": {"mkdir api", "api", "repo api"},
		"a subfolder from before it":    {"mkdir -p api/src", "api/src", "repo api"},
		"a jj workspace":                {jj, "tree", "true"},
		"a removed jj workspace":        {jj, "tree", "rm -r tree"},
		"a removed worktree":            {"repo api; git -C api worktree add -q ../tree; mkdir tree/src", "tree/src", "git -C api worktree remove -f ../tree"},
		"a worktree deleted unseen":     {"repo api; git -C api worktree add -q ../tree; rm -r tree", "tree/src", "true"},
		"a removed nested checkout":     {"repo api; repo api/vendor/lib", "api/vendor/lib", "rm -rf api/vendor"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDeveloper(t)
			d.sh(c.before)
			d.work(c.in)
			d.sh(c.after)
			expect.Holds(t, d.Must("api", "gander", "search", "jwt"), "quokkaCache")
			d.sh("mv api billing")
			d.rebuild()
			expect.Equal(t, d.has("billing"), "history")
		})
	}
}

func TestANestedCheckoutIsItsOwnProjectAndMovesWithItsParent(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api; repo api/lib")
	d.work("api/lib")
	d.sh("mv api billing")
	expect.Equal(t, d.has("billing")+"|"+d.has("billing/lib"), "|history")
}

func TestProjectMoveSettlesWhatCannotBeWorkedOut(t *testing.T) {
	d := newDeveloper(t)
	d.sh("mkdir -p old/api src")
	d.steer("old/api")
	expect.Lacks(t, d.Try("old/api", "doctor").Stdout, "project move")
	d.sh("mv old/api src/api")
	expect.Equal(t, d.has("src/api"), "")
	expect.Holds(t, d.Gander("project", "list"), "~/old/api (gone)  1 session, 2 messages, 1 note")
	expect.Holds(t, d.Try("", "doctor").Stdout, "gander project move OLD NEW")
	expect.Holds(t, d.Try("src/api", "doctor").Stdout, "history seems stranded", "gander project move '"+d.Path("old/api")+"' '"+d.Path("src/api")+"'")

	for args, want := range map[[2]string]string{{"nowhere", "src/api"}: "knows no project", {"old/api", "nowhere"}: "is not a folder", {"src/api", "src/api"}: "already"} {
		r := d.Try("", "project", "move", args[0], args[1])
		expect.Holds(t, fmt.Sprint(r.Status, r.Stderr), "1", want)
	}
	expect.Equal(t, d.Try("", "project", "move", "old/api").Status, 2)
	expect.Holds(t, d.Gander("project", "move", "~/old/api", "src/api"), "1 session and 1 note")
	d.sh("mkdir old/api")
	d.rebuild()
	expect.Equal(t, d.has("src/api")+"|"+d.has("old/api"), everything+"|")
	expect.Lacks(t, d.Try("src/api", "doctor").Stdout, "project move")

	// A repository that is made in its place is another, until the user says otherwise.
	d.sh("repo src/api")
	d.has("src/api")
	d.sh("rm -rf src/api; repo src/api")
	expect.Equal(t, d.has("src/api"), "")
	expect.Holds(t, d.Gander("project", "list"), "~/src/api (earlier) (gone)")
	d.Gander("project", "move", "src/api", "src/api")
	expect.Equal(t, d.has("src/api"), everything)
}

func TestASessionFromHomeIsFoundFromTheOneRepositoryThatItEdits(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api; repo blog; repo client")
	d.Write(d.Client().Paths.Settings(), "exclude: [~/client]")
	d.work("")
	d.Store().Append("solved", goosetest.Edit("api/src/auth.go", "key"), goosetest.Edit("/tmp/try.go", "key"), goosetest.Edit("notes.txt", "key"))
	d.Gander("index")
	found := func(dir string) bool { return strings.Contains(d.Must(dir, "gander", "search", "jwt"), "solved") }
	expect.Equal(t, fmt.Sprint(found("api"), found(""), found("blog")), "true true false")
	d.sh("mv api billing; repo api")
	d.rebuild()
	expect.Equal(t, fmt.Sprint(found("billing"), found("api")), "true false")

	d.Store().Append("solved", goosetest.Shell("cd ~/blog && echo key > auth.go", "", 0))
	expect.Equal(t, fmt.Sprint(found("billing"), found(""), found("blog")), "false true false")
	d.Store().Clear("solved")
	d.Store().Append("solved", goosetest.QA("And the jwt expiry?", "An hour."), goosetest.Edit("blog/auth.go", "key"))
	expect.Equal(t, fmt.Sprint(found("billing"), found("blog")), "false true")
	d.Store().Append("solved", goosetest.Edit(d.Path("client/deal.md"), "zanzibar"))
	expect.Equal(t, d.Search("jwt zanzibar"), "")
}

func TestForgettingAProjectLeavesWhatASessionSaidElsewhere(t *testing.T) {
	for forgotten, left := range map[string]string{"api": "willow", "blog": "quokkaCache"} {
		d := newDeveloper(t)
		d.work(d.Project("api"))
		d.Store().Switch("solved", d.Project("blog"))
		d.Store().Append("solved", goosetest.QA("where is the otter burrow", "Under the willow."))
		d.Gander("forget", "--project", forgotten)
		d.rebuild()
		found := d.Gander("search", "--all", "jwt otter")
		expect.Holds(t, found, left)
		expect.Equal(t, strings.Count(found, "outcome:"), 1)
		d.Store().Switch("solved", d.Project("api"))
		d.Store().Append("solved", goosetest.QA("and the newt", "In the pond."))
		expect.Holds(t, d.Must("api", "gander", "search", "newt"), "pond")
		d.Gander("forget", "solved")
		d.rebuild()
		expect.Equal(t, d.Search("jwt otter"), "")
	}
}
