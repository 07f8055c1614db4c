//go:build unix

package laptop

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gander/hookshim"
	"gander/recall/history"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// upgraded is a user who has just replaced the released programs with today's.
// Their files are those that testdata/released/write.sh had the release write.
// Only what names the home folder, or ages with time, is brought up to date.
func upgraded(t *testing.T) *rig.Home {
	h, from := rig.New(t), filepath.Join(goosetest.Checkout(t), "testdata", "released", rig.Release)
	paths, sessions := h.Client().Paths, filepath.Dir(h.StorePath())
	for name, into := range map[string]string{"data": paths.Data, "config": paths.Config, "goose": sessions} {
		expect.NoError(t, os.CopyFS(into, os.DirFS(filepath.Join(from, name))))
	}
	const home = "/home/dev"
	h.Write(paths.Installed(), strings.ReplaceAll(h.Read(paths.Installed()), home, h.Dir))
	h.Write(filepath.Join(h.Layout().Plugins, "gander", "hooks", "hooks.json"), strings.ReplaceAll(h.Read(filepath.Join(from, "hooks.json")), home, h.Dir))
	h.MoveProgramsTo(".local/bin")

	index := filepath.Join(paths.Data, "index.db")
	ask(t, index, `UPDATE sessions SET source = replace(source, ?, ?) RETURNING 1`, home, h.Dir)
	ask(t, filepath.Join(paths.Data, "gander.db"), `UPDATE deleted SET time = unixepoch() RETURNING 1`)
	modified, err := strconv.ParseInt(ask(t, index, `SELECT cursor_last FROM sessions WHERE legacy`), 10, 64)
	expect.NoError(t, errors.Join(err, os.Chtimes(filepath.Join(sessions, "20250101_101010.jsonl"), time.Time{}, time.Unix(0, modified))))
	return h
}

// ask runs a statement on a database, and returns its first value.
func ask(t *testing.T, path, statement string, args ...any) (value string) {
	t.Helper()
	db, err := sql.Open("sqlite", history.DSN(path, ""))
	expect.NoError(t, err)
	expect.NoError(t, errors.Join(db.QueryRow(statement, args...).Scan(&value), db.Close()))
	return value
}

// revisions change when a session is read again.
func revisions(t *testing.T, h *rig.Home) string {
	return ask(t, filepath.Join(h.Client().Paths.Data, "index.db"), `SELECT group_concat(revision ORDER BY id) FROM sessions WHERE id NOT LIKE 'padding%'`)
}

// inShop is a goose in the released store's project, whose folder is not on this machine.
func inShop(h *rig.Home, id string) *rig.Session {
	h.Store().Add(goosetest.Session{ID: id, Dir: "/srv/shop"})
	return &rig.Session{Home: h, ID: id}
}

// findsEverything checks all that the released files hold.
func findsEverything(t *testing.T, h *rig.Home) {
	expect.Equal(t, h.Search("quokkaCache")+"|"+h.Search("newts")+"|"+h.Search("otter heron badger"), "solved|20250101_101010|")
	status := h.Status()
	expect.Equal(t, fmt.Sprint(status.Index.Totals, status.Index.Sources[1].Legacy, status.Settings.Exclude, status.Index.Error), "{19 43 0 0} true [/srv/client]")
	settled := revisions(t, h)
	h.Gander("index")
	expect.Equal(t, revisions(t, h), settled)

	expect.Holds(t, h.Gander("remember", "--list", "--all"), "Ask before deploying")
	expect.Holds(t, h.Gander("show", "deleted"), "In the reeds.")
	expect.Holds(t, h.Try("", "show", "forgotten").Stderr, "no session")
	expect.Holds(t, h.Gander("fix", "--all", "widget cache is stale"), "rm -r widget-cache")
	expect.Holds(t, h.Gander("log"), "how did we fix the jwt refresh bug?", hit, "Before you stop")

	// The session that was open is given the same block, and no fix again.
	running := &rig.Session{Home: h, ID: "running"}
	block := running.Turn("go on")
	expect.Holds(t, block, hit, "Ask before deploying")
	expect.Equal(t, strings.Count(h.Gander("log"), "- solved (2026-01-08)"), 2)

	fresh := inShop(h, "fresh")
	expect.Holds(t, fresh.Prompt(reminder), hit)
	push := hookshim.Event{Name: hookshim.PreToolUse, ToolName: "shell", ToolInput: hookshim.ToolInput{Command: "git push --force"}, WorkingDir: "/srv/shop"}
	expect.Holds(t, fresh.Send(push), "Never force a push")
	h.Store().Append("fresh", goosetest.Shell("make widgets", "error: widget cache is stale", 1))
	expect.Holds(t, fresh.Send(hookshim.Event{Name: hookshim.Stop}), "rm -r widget-cache")
	fresh.Start()
	for _, event := range []string{hookshim.PostToolUse, hookshim.PostToolUseFailure, hookshim.Stop, hookshim.SessionEnd} {
		fresh.Fire(event)
	}
	expect.Equal(t, h.Agents(), "")

	h.Gander("index", "--rebuild")
	expect.Equal(t, h.Search("otter"), "")
}

func TestWhatTheReleaseStoredOpensWholeAndItsHooksStillWork(t *testing.T) {
	h := upgraded(t)
	index, before := filepath.Join(h.Client().Paths.Data, "index.db"), revisions(t, h)
	stored := h.Read(index)
	expect.Equal(t, fmt.Sprint(h.Status().Index.Totals), "{19 43 0 0}")
	expect.Equal(t, h.Read(index) == stored, true) // status alone upgrades nothing
	// The release took a failure behind a pipe for a pass, so what it read is read again.
	h.Gander("index")
	expect.Equal(t, revisions(t, h) == before, false)
	findsEverything(t, h)
}

func TestWhatTheReleaseLeftInClearIsRedactedOnUpgrade(t *testing.T) {
	const secret = "Zq7" + "xw41Kd9vTb3Lm"
	released, h := rig.Released(t), rig.New(t)
	said := "log in to the jwt service with **Password:** `" + secret + "`"
	expect.NoError(t, os.CopyFS(h.Path("bin"), os.DirFS(released)))
	h.Bin = h.Path("bin")
	dir := h.Install().Project("shop")
	for _, id := range []string{"kept", "deleted"} {
		h.Store().Add(goosetest.Session{ID: id, Dir: dir, Name: "Passwort: " + secret}, goosetest.QA(said, "Done: "+said), goosetest.Shell("cat Dockerfile", "ENV API_TOKEN "+secret, 0))
	}
	h.Must(dir, "gander", "remember", said)
	h.Store().Delete("deleted")
	h.Open("asking", dir).Turn(said)
	for _, args := range [][]string{{"show", "kept"}, {"show", "deleted"}, {"log"}, {"remember", "--list", "--all"}} {
		expect.Holds(t, h.Gander(args...), secret)
	}
	h.Gander("service", "stop")

	expect.NoError(t, os.RemoveAll(h.Bin))
	h.MoveProgramsTo("bin")
	h.Gander("index")
	for _, args := range [][]string{{"show", "kept"}, {"show", "deleted"}, {"log"}, {"remember", "--list", "--all"}} {
		shown := h.Gander(args...)
		expect.Holds(t, shown, "jwt service", "[redacted]")
		expect.Lacks(t, strings.ToLower(shown), strings.ToLower(secret))
	}
	expect.Lacks(t, strings.ToLower(expect.Tree(t, h.Client().Paths.Data)), strings.ToLower(secret))
	expect.Equal(t, h.Search(secret), "")
}

func TestTheReleasesNotesAndRulesFollowAMoveAfterTheUpgrade(t *testing.T) {
	released, d := rig.Released(t), newDeveloper(t)
	d.Gander("uninstall", "--purge")
	expect.NoError(t, os.CopyFS(d.Path("bin"), os.DirFS(released)))
	d.Bin = d.Path("bin")
	d.Install()
	d.sh("repo api; git -C api worktree add -q ../tree")
	d.steer("tree")
	d.sh("git -C api worktree remove ../tree")
	d.Gander("service", "stop")

	expect.NoError(t, os.RemoveAll(d.Bin))
	d.MoveProgramsTo("bin")
	d.Gander("index")
	d.sh("mv api billing; repo api")
	expect.Equal(t, d.has("api")+"|"+d.has("billing"), "|"+everything)
}

func TestACrashOfTheShimRefusesNothingOnceTheReleasedHooksAreUpdated(t *testing.T) {
	need.Linux(t)
	h := upgraded(t)
	crash := func() rig.Result {
		cmd := h.HookCommand("", hookshim.Event{Name: hookshim.PreToolUse, ToolName: "shell"})
		cmd.Args[2] = "ulimit -v 200000; " + cmd.Args[2]
		return rig.Finish(cmd)
	}
	expect.Equal(t, crash().Status, 2)
	h.Gander("index") // which starts the daemon
	h.ReadHooks()
	expect.Equal(t, crash(), rig.Result{})
	findsEverything(t, h)
}

func TestADaemonKilledInMidMigrationLosesNothing(t *testing.T) {
	h := upgraded(t)
	index := filepath.Join(h.Client().Paths.Data, "index.db")
	// Sessions of a source that is gone make the migration long enough to hit.
	ask(t, index, `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400)
		INSERT INTO sessions SELECT 'padding' || i, 1, i, 2, 'gone', 0, hex(zeroblob(50000)), '', '', 0, 0, '', 0, 0, 0, 0, 0, 0, 0, '' FROM n RETURNING 1`)
	for _, written := range []int64{1 << 20, 16 << 20} {
		expect.NoError(t, os.RemoveAll(h.Path("copy")))
		daemon, started := h.Command("", "gander", "daemon"), time.Now()
		expect.NoError(t, daemon.Start())
		for wal, err := os.Stat(index + "-wal"); err != nil || wal.Size() < written; wal, err = os.Stat(index + "-wal") {
			if time.Since(started) > time.Minute {
				t.Fatal("the migration never began")
			}
		}
		expect.NoError(t, daemon.Process.Kill())
		_ = daemon.Wait()
		// A copy shows that the kill came before the commit, and leaves recovery to the daemon.
		expect.NoError(t, os.CopyFS(h.Path("copy"), os.DirFS(filepath.Dir(index))))
		expect.Equal(t, ask(t, h.Path("copy/index.db"), `SELECT user_version || ' ' || count(cursor_rows) FROM sessions, pragma_user_version`), "1 419")
	}
	findsEverything(t, h)
}

func TestTodaysProgramsCopeWithTheReleasedDaemonStillRunning(t *testing.T) {
	released, h := rig.Released(t), upgraded(t)
	h.Must("", filepath.Join(released, "gander"), "index")
	old := h.Status().Daemon.PID
	findsEverything(t, h)
	expect.Equal(t, h.Status().Daemon.PID, old) // both are builds of the version dev

	// A shim of another version replaces it, and its prompt still gets recall.
	expect.NoError(t, os.RemoveAll(h.Bin))
	expect.NoError(t, rig.Build(goosetest.Checkout(t), h.Bin, "-ldflags=-X gander/hookshim.Version=next"))
	expect.Holds(t, inShop(h, "later").Turn(reminder), hit)
	expect.Equal(t, h.Status().Daemon.Version, "next")
}

func TestTheReleasedProgramsCopeWithTodaysDaemon(t *testing.T) {
	released, h := rig.Released(t), upgraded(t)
	h.Gander("index")
	expect.NoError(t, os.RemoveAll(h.Bin))
	expect.NoError(t, os.CopyFS(h.Bin, os.DirFS(released)))
	findsEverything(t, h)
}
