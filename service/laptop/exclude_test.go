//go:build unix

package laptop

import (
	"os"
	"path/filepath"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func (d *developer) exclude(settings string) { d.Write(d.Client().Paths.Settings(), settings) }

// storesNothing requires that the solved session is not stored, in the index or the archive.
func (d *developer) storesNothing() {
	d.T.Helper()
	expect.Equal(d.T, d.Search("quokkaCache"), "")
	expect.Holds(d.T, d.Try("", "show", "solved").Stderr, "no session")
	expect.Lacks(d.T, d.Gander("log")+expect.Tree(d.T, d.Client().Paths.Data), "jwt")
}

func TestAnExcludedRepositorysRemovedWorktreeStaysOut(t *testing.T) {
	const add, remove = "repo client; git -C client worktree add -q ../tree", "git -C client worktree remove ../tree"
	seen := newDeveloper(t)
	seen.sh(add)
	seen.exclude("exclude: [~/client]")
	seen.work("tree")
	seen.sh(remove)
	seen.rebuild()
	seen.storesNothing()
	expect.Lacks(t, seen.Gander("status"), "withheld")

	// Nothing is left to say whose it was.
	unseen := newDeveloper(t)
	unseen.sh(add + "; mkdir -p mine work/a/b/c; " + remove + "; mv client work/a/b/c")
	unseen.exclude("exclude: [~/work]")
	unseen.work("tree")
	unseen.storesNothing()
	expect.Holds(t, unseen.Gander("status"), "withheld: the sessions of folders that are gone (1)", "gander project move")
	expect.Holds(t, unseen.Gander("project", "list"), "~/tree (gone)  withheld")
	unseen.Gander("project", "move", "tree", "mine")
	expect.Equal(t, unseen.has("mine"), "history")
}

func TestAnExclusionFollowsItsRepository(t *testing.T) {
	d := newDeveloper(t)
	d.sh("repo api; mkdir clients")
	d.exclude("exclude: [~/clients/*]")
	d.work("api")
	expect.Equal(t, d.has("api"), "history")
	d.sh("mv api clients/api")
	d.Gander("index") // with no goose started there
	d.storesNothing()
	expect.Equal(t, d.has("clients/api"), "")

	d.sh("mv clients/api ours")
	expect.Equal(t, d.has("ours"), "")
	d.storesNothing()
	expect.Holds(t, d.Try("ours", "doctor").Stdout, "excluded from recall, as "+d.Path("clients/api"), "gander project move")
	expect.Holds(t, d.Gander("status"), "is excluded as "+d.Path("clients/api"))
	d.Gander("project", "move", "clients/api", "ours")
	expect.Equal(t, d.has("ours"), "history")
}

func TestASlipInTheSettingsLetsNothingIn(t *testing.T) {
	for _, settings := range []string{
		"budget: lots\nexclude:\n  - ~/client\n", "exclude: [~/client]\nstrictnes: loose\n", "exclude:\r\n\t- \"~/client\" # theirs\r\n",
		"# Mine\rbudget: lots\rexclude: ~/client\r", "Exclude: ~/client\n", "exlude: [~/other, ~/client\n", "exclude: [client]\n",
	} {
		d := newDeveloper(t)
		d.Gander("service", "stop")
		expect.NoError(t, os.RemoveAll(d.Client().Paths.GoodSettings()))
		d.exclude(settings)
		d.work(d.Project("client"))
		d.open("client").Turn(reminder)
		d.Store().Add(goosetest.Session{ID: "mine", Dir: d.Project("mine")}, goosetest.User("otter"))
		d.storesNothing()
		expect.Holds(t, d.Gander("status"), "withheld: nothing new is stored", "settings.yaml")

		d.exclude("exclude: [~/client]")
		expect.Equal(t, d.Search("otter quokkaCache"), "mine")
		expect.Lacks(t, d.Gander("status"), "withheld")
	}
}

func TestAnExclusionAddedWithASlipHoldsBesideTheLastGoodSettings(t *testing.T) {
	d := newDeveloper(t)
	d.Gander("index")
	d.exclude("share: [~/mine, ~/blog]\nexclude: [~/client]\nbudget: lots\n")
	d.Store().Add(goosetest.Session{ID: "mine", Dir: d.Project("mine")}, goosetest.User("otter"))
	d.work(d.Project("client"))
	d.storesNothing()
	expect.Equal(t, d.Search("otter"), "mine")
}

func TestTheLastGoodSettingsDoNotExcuseAnExclusionThatCannotBeMadeOut(t *testing.T) {
	for _, settings := range []string{"exclude: [$HOME/client]", "share: [~/a, ~/b]\nexclude\n  - ~/client\n", "ignore: ~/client"} {
		d := newDeveloper(t)
		d.Gander("index")
		d.exclude(settings)
		d.work(d.Project("client"))
		d.storesNothing()
	}
}

func TestASlipInSharingExcludesNothing(t *testing.T) {
	d := newDeveloper(t)
	d.exclude("shares:\n  - [~/api, ~/web]\n")
	d.work(d.Project("api"))
	expect.Equal(t, d.has("api"), "history")
}

func TestSettingsThatLinkToAFileThatIsGoneStillHold(t *testing.T) {
	d := newDeveloper(t)
	d.Write("dotfiles/gander.yaml", "exclude: [~/client]")
	d.sh("ln -sf ~/dotfiles/gander.yaml " + d.Client().Paths.Settings())
	d.Gander("index")
	d.sh("mv dotfiles renamed")
	d.work(d.Project("client"))
	d.storesNothing()
	expect.Holds(t, d.Gander("status"), "a link to a file that is gone")
}

func TestATitleFromAnExcludedFolderDoesNotOutliveAClear(t *testing.T) {
	d := newDeveloper(t)
	d.exclude("exclude: [~/client]")
	d.Store().Add(goosetest.Session{ID: "roams", Dir: d.Project("client"), Name: "The zanzibar merger"}, goosetest.User("sum it up"))
	d.Gander("index")
	d.Store().Clear("roams")
	d.Store().Switch("roams", d.Project("blog"))
	d.Store().Append("roams", goosetest.Turn(d.Path("blog"), "where is the otter burrow", "Under the willow."))
	expect.Equal(t, d.Search("otter")+"|"+d.Search("zanzibar"), "roams|")
}

func TestAStoreThatIsMissingForAMomentLetsNothingIn(t *testing.T) {
	d := newDeveloper(t)
	d.work(d.Project("client"))
	running := &rig.Session{Home: d.Home, ID: "solved"} // as under goose acp, its hooks run elsewhere
	whileAway := func(do func()) {
		d.Store().Close()
		sessions := filepath.Dir(d.StorePath())
		expect.NoError(t, os.Rename(sessions, sessions+".away"))
		d.Gander("index")
		do()
		expect.NoError(t, os.Rename(sessions+".away", sessions))
		d.Gander("index")
	}
	whileAway(func() { d.exclude("exclude: [~/client]") })
	d.storesNothing()
	whileAway(func() { running.Turn(reminder) })
	d.storesNothing()
}

func TestWhatIsSaidInAnExcludedFolderDoesNotLeaveItWithTheSession(t *testing.T) {
	d := newDeveloper(t)
	d.exclude("exclude: [~/client]")
	d.Store().Add(goosetest.Session{ID: "roams", Dir: d.Project("api")}, goosetest.QA("where is the otter burrow", "Under the willow."))
	for _, turn := range [][2]string{{"client", "zanzibar"}, {"blog", "heron"}, {"client", "zanzibar"}, {"api", "newt"}} {
		d.Gander("index")
		d.Gander("service", "stop")
		d.Store().Switch("roams", d.Project(turn[0]))
		d.Store().Append("roams", goosetest.QA("what about the "+turn[1], "It is "+turn[1]+" season."))
		d.Store().Exec(`UPDATE sessions SET name = ?`, turn[1])
	}
	for range 2 {
		expect.Equal(t, d.Search("zanzibar"), "")
		expect.Holds(t, d.Must("api", "gander", "search", "otter heron newt"), "willow", "newt")
		expect.Lacks(t, d.Must("api", "gander", "search", "otter heron newt"), "heron")
		expect.Holds(t, d.Must("blog", "gander", "search", "otter heron newt"), "heron")
		expect.Equal(t, d.Status().Index.Sessions, 1)
		d.rebuild()
	}
}
