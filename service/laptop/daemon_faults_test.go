//go:build unix

package laptop

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"gander/hookshim"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestAHundredKills(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h, dir := installed(t)
	h.Gander("service", "stop")
	corpus, r := goosetest.ReadCorpus(t), rand.New(rand.NewPCG(7, 7))
	var done atomic.Bool
	var busy sync.WaitGroup
	var blocks, reads atomic.Int64
	busy.Go(func() {
		for ; !done.Load(); time.Sleep(200 * time.Microsecond) {
			rest, kept := strings.CutPrefix(h.Agents(), mine)
			if whole := strings.HasPrefix(rest, "<!-- gander:start -->\n") && strings.HasSuffix(rest, "<!-- gander:end -->\n"); whole {
				blocks.Add(1)
			} else if !kept || rest != "" {
				t.Errorf("AGENTS.md was torn: %q", rest)
			}
			reads.Add(1)
		}
	})
	busy.Go(func() { // these ask whichever daemon is there, and start none
		client := h.Client()
		for i := 0; !done.Load(); i++ {
			event := hookshim.Event{Name: []string{hookshim.UserPromptSubmit, hookshim.Stop}[i%2], SessionID: "solved2", Message: reminder, WorkingDir: dir}
			if _, err := hookshim.HookOp.Ask(client, time.Now().Add(time.Second), hookshim.Hook{Event: event}); err != nil {
				time.Sleep(time.Millisecond)
			}
		}
	})
	for i := range 100 {
		for j := range 6 {
			h.Store().Add(goosetest.Session{ID: fmt.Sprint(i, "_", j), Dir: h.Project([]string{"shop", "blog"}[j%2])},
				goosetest.QA(corpus.Prose(r, 200), corpus.Prose(r, 2000)), goosetest.Shell("cat", corpus.Code(r, 2000), 0))
		}
		h.Store().Append(fmt.Sprint(r.IntN(i+1), "_0"), goosetest.User(corpus.Prose(r, 200)))
		h.Store().Delete(fmt.Sprint(r.IntN(i+1), "_1"))
		daemon := h.Command("", "gander", "daemon")
		seen := blocks.Load()
		expect.NoError(t, daemon.Start())
		if i%20 == 0 { // however slowly it starts, some kills come while it is writing
			expect.Eventually(t, "a block is written", func() bool { return blocks.Load() > seen })
		}
		time.Sleep(time.Duration(r.IntN(120)) * time.Millisecond)
		expect.NoError(t, daemon.Process.Kill())
		_ = daemon.Wait()
	}
	done.Store(true)
	busy.Wait()
	if t.Logf("%d of %d reads saw a block", blocks.Load(), reads.Load()); blocks.Load() == 0 {
		t.Error("no kill can have met a write")
	}
	answers := func() (all string) {
		h.Gander("index")
		for _, query := range []string{"returns the error", "type of the function", "buffer size", "jwt"} {
			all += h.Gander("search", "--all", "--json", "--limit", "40", query)
		}
		return fmt.Sprint(h.Status().Index.Totals) + all
	}
	survived := answers()
	expect.Equal(t, h.Must(h.Layout().Config, "ls", "-A"), "AGENTS.md\nconfig.yaml\n")
	expect.Equal(t, h.Agents(), mine)
	h.Gander("service", "stop")
	expect.NoError(t, os.RemoveAll(h.Client().Paths.Data))
	expect.Equal(t, survived == answers(), true)
}

// Each hook here would hang for ever but for its own limit.
func TestADaemonThatDoesNotAnswerCostsNoTurnAndLeaksNoBlock(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h, dir := installed(t)
	expect.Holds(t, h.Open("a", dir).Prompt(reminder), hit)
	pid := h.Status().Daemon.PID
	expect.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	expect.Equal(t, h.Open("b", h.Project("blog")).Prompt(reminder), mine)
	expect.Equal(t, h.Open("c", dir).Prompt(reminder), mine)
	expect.NoError(t, syscall.Kill(pid, syscall.SIGCONT))
	expect.Equal(t, h.Status().Daemon.PID, pid)
	expect.Equal(t, h.Agents(), mine) // it does not act on what it slept through

	expect.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	h.Gander("service", "stop")
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: h.Client().Paths.Socket() + "2"})
	expect.NoError(t, errors.Join(err, os.Rename(h.Client().Paths.Socket()+"2", h.Client().Paths.Socket())))
	expect.Equal(t, h.Open("d", dir).Prompt(reminder), mine)

	expect.NoError(t, listener.Close()) // which leaves a stale socket
	expect.Holds(t, h.Open("e", dir).Turn(reminder), hit)

	expect.NoError(t, os.Remove(h.Client().Paths.Socket()))
	expect.Eventually(t, "the socket is back", func() bool { return h.Status().Daemon.Running })
}

func TestTwoHundredRacingHooksStartOneDaemon(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	need.Linux(t)
	h, dir := installed(t)
	h.Gander("service", "stop")
	var racing sync.WaitGroup
	for i := range 200 {
		session := &rig.Session{Home: h, ID: fmt.Sprint(i), Dir: dir, Vars: []string{"OPENAI_API_KEY=private"}}
		racing.Go(session.Start)
	}
	racing.Wait()
	expect.Eventually(t, "only one daemon is left", func() bool { return len(h.Processes()) == 1 && h.Status().Daemon.Running })
	pid := h.Status().Daemon.PID
	expect.Lacks(t, h.Read(fmt.Sprintf("/proc/%d/environ", pid)), "private")
	expect.Eventually(t, "it holds only its own socket", func() bool {
		open := rig.Finish(h.Command("", "ls", "-l", fmt.Sprintf("/proc/%d/fd", pid))).Stdout
		return strings.Count(open, "socket:") == 1 && !strings.Contains(open, "pipe:") && !strings.Contains(open, "launch.lock")
	})
	expect.Equal(t, h.Try("", "daemon").Status, 0) // one that loses the lock
	expect.Holds(t, h.Open("after", dir).Turn(reminder), hit)
}

func TestAKilledGoosesBlockGoes(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Ask(rig.Plain, "", "hello")
	dir := seed(g.Home)
	g.Install()
	g.Loop = rig.StateMachine // whose store never shows that it has read
	cmd := g.Cmd(rig.Plain, dir, "run", "-t", reminder)
	started, during := make(chan struct{}), make(chan string, 1)
	g.Script(reminder, rig.Reply{Before: func() {
		<-started
		during <- g.Agents()
		_ = cmd.Process.Kill()
	}})
	expect.NoError(t, cmd.Start())
	close(started)
	_ = cmd.Wait()
	expect.Holds(t, <-during, hit)
	expect.Eventually(t, "the block is gone", func() bool { return g.Agents() == "" })
	g.Store().Add(goosetest.Session{ID: "blog", Dir: g.Project("blog")}, goosetest.QA("the otter burrow", "By the willow."))
	expect.Holds(t, g.Ask(rig.Plain, "blog", "find the otter burrow").System(), "willow")
}

func TestASaveInMidTurnSurvives(t *testing.T) {
	h, dir := installed(t)
	session := h.Open("a", dir)
	h.Write(h.Layout().Agents(), "first\n"+session.Prompt(reminder)+"last")
	session.Fire(hookshim.Stop)
	expect.Equal(t, h.Agents(), "first\n"+mine+"last")

	session.Prompt(reminder)
	h.Gander("service", "stop")
	expect.Equal(t, h.Agents(), "first\n"+mine+"last")
}

func TestADamagedStoreIsRebuiltAndKeepsNotesAndTheForgetList(t *testing.T) {
	for name, damage := range map[string]string{
		"index":      "yes | head -c 9000 > index.db",
		"some pages": "yes | head -c 8192 | dd of=index.db bs=4096 seek=3 conv=notrunc",
		"all":        "for f in *.db; do yes | head -c 9000 > $f; done",
	} {
		t.Run(name, func(t *testing.T) {
			h, dir := installed(t)
			h.Store().Add(goosetest.Session{ID: "private", Dir: dir}, goosetest.User("otter"))
			h.Gander("forget", "private")
			h.Gander("remember", "--all", "Ask before deploying")
			h.Gander("service", "stop")
			h.Must(h.Client().Paths.Data, "sh", "-c", damage)
			expect.Equal(t, h.Search("quokkaCache"), "solved")
			expect.Holds(t, h.Open("a", dir).Turn(reminder), hit, "Ask before deploying")
			expect.Equal(t, h.Search("otter"), "")
		})
	}
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	for _, name := range []string{"gander.db", "index.db"} {
		h, dir := installed(t)
		h.Gander("service", "stop")
		data := h.Client().Paths.Data
		db, err := sql.Open("sqlite", filepath.Join(data, name))
		expect.NoError(t, err)
		_, err = db.Exec(`PRAGMA user_version = 99`)
		expect.NoError(t, errors.Join(err, db.Close()))
		before := expect.Tree(t, data)
		for _, command := range []string{"daemon", "index", "install", "doctor"} {
			r := h.Try("", command)
			expect.Equal(t, r.Status, 1)
			expect.Holds(t, r.Output(), name, "newer gander")
		}
		expect.Equal(t, h.Open("a", dir).Turn(reminder), mine)
		expect.Equal(t, expect.Tree(t, data) == before, true)
	}
}

func TestAFullDiskIsReportedAndRecoveredFrom(t *testing.T) {
	need.Root(t)
	h := rig.New(t)
	h.Must("", "mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", h.Project("small"))
	t.Cleanup(func() { _ = exec.Command("umount", "--lazy", h.Path("small")).Run() })
	h.Setenv("GANDER_HOME", h.Path("small/gander"))
	h.Setenv("XDG_CONFIG_HOME", h.Path("small"))
	dir := seed(h)
	h.Write(h.Layout().Agents(), mine)
	session := h.Install().Open("a", dir)
	expect.Holds(t, session.Prompt(reminder), hit)
	expect.Eventually(t, "the write is finished", func() bool { return !strings.Contains(h.Must(h.Layout().Config, "ls", "-A"), ".gander-") })
	const more = "Typed below the block.\n"
	h.Write(h.Layout().Agents(), h.Agents()+more)
	h.Must("", "sh", "-c", "cat /dev/zero > small/filler; true")

	session.Fire(hookshim.Stop)
	expect.Equal(t, h.Agents(), mine+more)
	expect.Equal(t, session.Turn(reminder), mine+more)
	corpus := goosetest.ReadCorpus(t)
	h.Store().Add(goosetest.Session{ID: "new", Dir: dir}, slices.Repeat(goosetest.QA("zebrafinch", corpus.Prose(rand.New(rand.NewPCG(1, 1)), 60000)), 20))
	expect.Equal(t, h.Try("", "index").Status, 1)
	expect.Holds(t, h.Gander("status"), "disk is full")

	expect.NoError(t, os.Remove(h.Path("small/filler")))
	expect.Eventually(t, "it recovers", func() bool { s := h.Status(); return s.Index.Sessions == 2 && s.Index.Error+s.Daemon.Error == "" })
	expect.Holds(t, session.Turn(reminder), hit)
	h.Gander("service", "stop")
}

// turn fires the hooks of a session with five tools, and counts those that waited in full.
func turn(s *rig.Session) (waits int) {
	events := slices.Repeat([]string{hookshim.PreToolUse, hookshim.PostToolUse}, 5)
	for _, event := range slices.Concat([]string{hookshim.SessionStart, hookshim.UserPromptSubmit}, events, []string{hookshim.Stop}) {
		began := time.Now()
		if s.Send(hookshim.Event{Name: event, Message: reminder}); time.Since(began) > 1600*time.Millisecond {
			waits++
		}
	}
	return waits
}

func TestAFrozenDaemonCostsATurnOneWaitAndIsReplaced(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h, dir := installed(t)
	h.Gander("index")
	pid := h.Status().Daemon.PID
	expect.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	expect.Equal(t, turn(h.Open("a", dir)), 1)

	longAgo := time.Now().Add(-time.Minute)
	expect.NoError(t, os.Chtimes(h.Client().Paths.Unanswered(), longAgo, longAgo))
	expect.Equal(t, turn(h.Open("b", dir)), 1)
	expect.Eventually(t, "another daemon runs", func() bool { now := h.Status().Daemon; return now.Running && now.PID != pid })
	expect.Holds(t, h.Open("c", dir).Turn(reminder), hit)
}

func TestADaemonThatCannotStartCostsATurnOneWaitUntilItCan(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h, dir := installed(t)
	h.Gander("service", "stop")
	obstacle := filepath.Join(h.Client().Paths.Data, "gander.db")
	expect.NoError(t, errors.Join(os.RemoveAll(obstacle), os.Mkdir(obstacle, 0o700)))
	expect.Equal(t, turn(h.Open("a", dir)), 1)
	expect.NoError(t, os.Remove(obstacle))
	session := h.Open("b", dir)
	expect.Eventually(t, "recall is back", func() bool { return strings.Contains(session.Turn(reminder), hit) })
	expect.Equal(t, turn(session), 0)
}
