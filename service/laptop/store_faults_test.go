//go:build unix

package laptop

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func sessionsBecome(h *rig.Home, n int) {
	h.T.Helper()
	expect.Eventually(h.T, fmt.Sprint("the index has ", n, " sessions"), func() bool {
		index := h.Status().Index
		return index.Sessions == n && index.Error == ""
	})
}

func TestAStoreThatComesGoesAndIsReplaced(t *testing.T) {
	h := rig.New(t).Install()
	dir := seed(h) // created after the daemon
	sessionsBecome(h, 1)
	prompt := func() string {
		return (&rig.Session{Home: h, ID: fmt.Sprint(time.Now().UnixNano()), Dir: dir}).Turn(reminder)
	}
	h.Store().Exec(`VACUUM INTO ?`, h.Path("backup.db"))
	h.Store().Add(goosetest.Session{ID: "later", Dir: dir}, goosetest.User("otter"))
	sessionsBecome(h, 2)

	replace := func(script string) {
		h.Store().Close()
		h.Must("", "sh", "-c", `rm -f "$0"-wal "$0"-shm; `+script, h.StorePath())
	}
	replace(`cp backup.db "$0"`) // in place, and with no WAL
	expect.Equal(t, h.Search("otter quokkaCache"), "solved")
	expect.Holds(t, prompt(), hit)

	other := goosetest.Open(t, h.Path("other.db"))
	other.Add(goosetest.Session{ID: "solved", Dir: dir}, goosetest.QA("Why does the jwt refresh fail?", "It cached the key in wombatCache."))
	other.Close()
	replace(`mv other.db "$0"`)
	expect.Lacks(t, prompt(), "quokka")
	expect.Equal(t, h.Search("wombatCache"), "solved")

	replace(`rm -r "${0%/*}"`)
	expect.Equal(t, prompt(), "")
	sessionsBecome(h, 0)
	seed(h)
	sessionsBecome(h, 1)

	h.Store().Exec(`ALTER TABLE messages ADD COLUMN future TEXT; ALTER TABLE sessions DROP COLUMN description`)
	h.Store().AppendAt("solved", time.Unix(1e9, 0), goosetest.User("heron"))
	expect.Equal(t, h.Search("heron"), "solved")
}

func TestAStoreThatCannotBeReadIsAnErrorAndServesNothing(t *testing.T) {
	for cause, breakIt := range map[string]func(*rig.Home) (mend func()){
		"locked": func(h *rig.Home) func() {
			h.Gander("service", "stop")
			h.Store().Exec(`PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT`)
			return h.Store().Close
		},
		"not a database": func(h *rig.Home) func() {
			h.Store().Exec(`VACUUM INTO ?`, h.Path("backup.db"))
			h.Store().Close()
			h.Must("", "sh", "-c", `rm -f "$0"-*; yes | head -c 9000 > "$0"`, h.StorePath())
			return func() { expect.NoError(h.T, os.Rename(h.Path("backup.db"), h.StorePath())) }
		},
		"no messages.content_json": func(h *rig.Home) func() {
			h.Store().Exec(`ALTER TABLE messages RENAME content_json TO body`)
			return func() { h.Store().Exec(`ALTER TABLE messages RENAME body TO content_json`) }
		},
	} {
		t.Run(cause, func(t *testing.T) {
			h, dir := installed(t)
			session := h.Open("a", dir)
			mend := breakIt(h)
			expect.Holds(t, h.Try(dir, "index").Stderr, h.StorePath(), cause)
			expect.Equal(t, session.Turn(reminder), mine)
			r := h.Try(dir, "search", "jwt")
			expect.Equal(t, r.Status, 1)
			expect.Holds(t, r.Stderr, h.StorePath(), cause)
			expect.Holds(t, h.Gander("status"), cause)
			mend()
			sessionsBecome(h, 1)
			expect.Holds(t, session.Turn(reminder), hit)
		})
	}
}

func TestAWriterIsNeverLockedOutAndItsWALIsCheckpointed(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h, dir := installed(t)
	store := h.Store()
	store.Exec(`PRAGMA busy_timeout = 0`) // any lock would be an error
	var largest int64
	const writes = 3000
	for i := range writes {
		if i%100 == 0 {
			store.Add(goosetest.Session{ID: fmt.Sprint(i / 100), Dir: dir})
		}
		store.Append(fmt.Sprint(i/100), goosetest.Assistant(strings.Repeat("otter ", 2000)))
		if wal, err := os.Stat(h.StorePath() + "-wal"); err == nil {
			largest = max(largest, wal.Size())
		}
		time.Sleep(time.Millisecond)
	}
	// Never checkpointed, it would hold every write: over 100 MB.
	if t.Logf("the WAL reached %d MB", largest>>20); largest > 40<<20 {
		t.Fail()
	}
	expect.Eventually(t, "all is indexed", func() bool { return h.Status().Index.Messages == writes+2 })
	store.Exec(`PRAGMA busy_timeout = 5000; PRAGMA wal_checkpoint(TRUNCATE)`)
	expect.Equal(t, h.Read(h.StorePath()+"-wal"), "")
}
