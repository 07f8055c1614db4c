//go:build unix

package laptop

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gander/recall"
	"gander/recall/history"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func TestWhatIsClearedOrEditedAwayStaysReadable(t *testing.T) {
	h, dir := installed(t)
	h.Gander("index")
	h.Store().Clear("solved")
	expect.Holds(t, h.Gander("show", "solved"), "quokkaCache")
	h.Store().Append("solved", goosetest.QA("where is the otter burrow", "Under the willow."))
	h.Gander("index")
	h.Store().Clear("solved") // and this time a prompt follows before gander looks
	h.Store().Append("solved", goosetest.QA("where do herons nest", "In the reeds."), goosetest.QA("and newts", "In the pond."))
	h.Gander("index")
	h.Store().Exec(`DELETE FROM messages WHERE id > (SELECT max(id) - 2 FROM messages)`)
	h.Gander("index", "--rebuild")

	shown, all := h.Try("", "show", "solved"), ""
	parts := rig.JSON[recall.Transcript](h, "show", "solved").Parts
	for _, part := range parts {
		expect.Holds(t, shown.Stderr, "gander show "+part.Ref)
		all += h.Gander("show", part.Ref)
	}
	expect.Holds(t, shown.Stdout, "reeds")
	expect.Holds(t, all, "quokkaCache", "willow", "pond")
	expect.Lacks(t, all, "reeds")
	expect.Equal(t, h.Search("quokkaCache willow pond"), "")
	expect.Lacks(t, h.Open("a", dir).Turn(reminder), "quokkaCache")

	h.Gander("forget", parts[0].Ref)
	expect.Equal(t, len(rig.JSON[recall.Transcript](h, "show", "solved").Parts), 2)
	expect.Equal(t, h.Search("reeds"), "solved")
	expect.Holds(t, h.Gander("forget", "solved"), "Forgot 1 session")
	expect.Holds(t, h.Try("", "show", parts[1].Ref).Stderr, "no session")
}

// lock holds a database's write lock, or in exclusive mode keeps readers out too.
func lock(t *testing.T, path, mode string) (unlock func()) {
	db, err := sql.Open("sqlite", history.DSN(path, "_pragma=busy_timeout(5000)&_pragma=locking_mode("+mode+")"))
	expect.NoError(t, err)
	db.SetMaxOpenConns(1)
	_, err = db.Exec(`BEGIN EXCLUSIVE`)
	expect.NoError(t, err)
	return func() { expect.NoError(t, db.Close()) }
}

func TestALockedStoreHasDeletedNothing(t *testing.T) {
	h, _ := installed(t)
	h.Gander("index")
	h.Gander("service", "stop")
	h.Store().Close()
	unlock := lock(t, h.StorePath(), "EXCLUSIVE")
	expect.Holds(t, h.Try("", "index").Stderr, "locked")
	shown := rig.JSON[recall.Transcript](h, "show", "solved")
	expect.Equal(t, !shown.Deleted && len(shown.Messages) == 2 && h.Status().Index.Sessions == 1, true)
	unlock()
	expect.Equal(t, h.Search("quokkaCache"), "solved")
}

func TestAForgetThatCannotBeWrittenChangesNothing(t *testing.T) {
	h, dir := installed(t)
	h.Must(dir, "gander", "remember", "Ask before deploying")
	// The ban, the log and the archive have all been changed by the time that the note refuses.
	data := filepath.Join(h.Client().Paths.Data, "gander.db")
	db, err := sql.Open("sqlite", history.DSN(data, "_pragma=busy_timeout(5000)"))
	expect.NoError(t, err)
	_, err = db.Exec(`CREATE TRIGGER fault BEFORE DELETE ON notes BEGIN SELECT raise(FAIL, 'disk fault'); END`)
	expect.NoError(t, errors.Join(err, db.Close()))
	h.Open("a", dir).Turn(reminder)
	expect.Holds(t, h.Try("", "forget", "--project", dir).Stderr, "nothing was erased", "disk fault")
	h.Gander("service", "restart")
	expect.Holds(t, h.Gander("log"), hit)
	expect.Holds(t, h.Open("b", dir).Turn(reminder), hit, "Ask before deploying")
}

func TestAForgetThatIsCutShortIsFinishedAtTheNextStart(t *testing.T) {
	h, dir := installed(t)
	h.Must(dir, "gander", "remember", "Ask before deploying")
	h.Open("a", dir).Turn(reminder)
	h.Gander("index")
	data, pid := h.Client().Paths.Data, h.Status().Daemon.PID
	unlock := lock(t, filepath.Join(data, "index.db"), "NORMAL") // so it stops between the two files
	forget := h.Command("", "gander", "forget", "--project", dir)
	expect.NoError(t, forget.Start())
	expect.Eventually(t, "it is decided", func() bool { return ask(t, filepath.Join(data, "gander.db"), `SELECT count(*) FROM bans`) != "0" })
	daemon, err := os.FindProcess(pid)
	expect.NoError(t, errors.Join(err, forget.Process.Kill(), daemon.Kill()))
	_ = forget.Wait()
	unlock()
	expect.Holds(t, expect.Tree(t, data), "jwt refresh fail", "Ask before deploying")

	h.Gander("index")
	expect.Lacks(t, expect.Tree(t, data), "quokkaCache", "jwt refresh", "Ask before deploying")
	expect.Equal(t, h.Open("b", dir).Turn(reminder), mine)
}

func TestOnlyPurgeErasesWhatGooseHasDeleted(t *testing.T) {
	for _, noticed := range []bool{true, false} {
		h, _ := installed(t)
		h.Gander("index")
		h.Gander("service", "stop")
		if h.Store().Delete("solved"); noticed {
			h.Gander("index")
		}
		expect.Holds(t, h.Try("", "uninstall").Output(), "sessions that goose has deleted", "--purge")
		expect.Holds(t, h.Install().Gander("show", "solved"), "quokkaCache")
		h.Gander("uninstall", "--purge")
		expect.Holds(t, h.Install().Try("", "show", "solved").Stderr, "no session")
	}
}

func TestAnEditedSkillOrRecipeIsKept(t *testing.T) {
	h, _ := installed(t)
	for _, path := range []string{filepath.Join(h.Layout().Skills, "gander-history", "SKILL.md"), filepath.Join(h.Layout().Plugins, "gander", "recipe.yaml")} {
		shipped := h.Read(path)
		h.Write(path, "\ufeff"+strings.ReplaceAll(shipped, "\n", "\r\n")) // only saved again
		expect.Lacks(t, h.Try("", "install", "--no-service").Output(), "edited")
		for _, edited := range []string{"# All my own\n", shipped + "# Mine\n"} {
			h.Write(path, edited)
			r := h.Try("", "install", "--no-service")
			expect.Holds(t, r.Output(), "You have edited "+path)
			expect.Equal(t, r.Status == 0 && h.Read(path) == edited, true)
		}
		expect.Holds(t, h.Try("", "uninstall").Output(), "You have edited "+path)
		expect.NoError(t, os.Remove(path))
		expect.Equal(t, h.Install().Read(path), shipped)
	}
}

func TestASessionFromTheFutureDoesNotLeadTheBrief(t *testing.T) {
	h, dir := installed(t)
	h.Store().Add(goosetest.Session{ID: "ahead", Dir: dir, Time: time.Now().AddDate(0, 0, 2)}, goosetest.QA("Tidy the sidebar layout", "The sidebar got tidier."))
	h.Store().Add(goosetest.Session{ID: "past", Dir: dir}, goosetest.QA("Widen the footer links", "The footer links got wider."))
	h.Gander("index")
	_, after, _ := strings.Cut(h.Open("a", dir).Turn("thanks"), "past")
	expect.Holds(t, after, "ahead")
}
