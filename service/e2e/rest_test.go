//go:build unix

package e2e

import (
	"net/http"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

func TestAtRestAgentsMDIsTheUsersOwn(t *testing.T) {
	const mine = "# Mine\n"
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		g, dir := solved(t, rig.New(t), rig.Goose152)
		g.Loop = loop
		g.Write(g.Layout().Agents(), mine)
		acp := g.ACP(rig.Plain, dir)
		session := acp.New(dir)
		cleared := func(after string) {
			t.Helper()
			expect.Eventually(t, "the block has gone after "+after, func() bool { return g.Agents() == mine })
		}
		// turn runs one in which the model finds the block, does something, and replies.
		turn := func(status int, meanwhile func()) (block, stop string) {
			t.Helper()
			seen := make(chan string, 10) // goose may ask again
			g.Script(reminder, rig.Reply{Text: "Done.", Status: status, Before: func() { seen <- g.Agents(); meanwhile() }})
			defer g.Script(reminder)
			stop, block = acp.Try(session, reminder), <-seen
			expect.Holds(t, block, canary)
			return block, stop
		}

		block, _ := turn(0, func() {})
		for _, command := range []string{"/status", "/skills", "/prompts", "/goal"} {
			acp.Send(session, command)
			expect.Equal(t, g.Agents(), mine)
		}
		for _, prompt := range []string{"/goal tidy up", "/goal off", "!true"} {
			acp.Send(session, prompt)
			cleared(prompt)
		}
		for _, status := range []int{http.StatusUnauthorized, http.StatusPaymentRequired} {
			turn(status, func() {})
			cleared(http.StatusText(status))
		}

		_, stop := turn(0, func() { acp.Cancel(session) })
		expect.Equal(t, stop, "cancelled")
		cleared("a cancel")

		// The block leaves during a long tool, and is back for the request after it.
		g.Script(reminder, rig.Shell("while grep -q gander "+g.Layout().Agents()+"; do sleep 0.1; done"), rig.Say("Done."))
		expect.Holds(t, last(g.During(func() { acp.Send(session, reminder) })).System(), canary)
		g.Script(reminder, rig.Shell("touch started; sleep 4"))
		go func() {
			expect.Eventually(t, "the tool runs", func() bool { _, err := os.Stat(g.Path("shop/started")); return err == nil })
			acp.Cancel(session)
		}()
		expect.Equal(t, acp.Try(session, reminder), "cancelled")
		cleared("a cancel in mid-tool")

		g.Write(g.Layout().Agents(), block)
		cleared("an editor saved its copy")

		pid := g.Status().Daemon.PID
		turn(0, func() {
			expect.Equal(t, syscall.Kill(pid, syscall.SIGKILL), nil)
			cleared("the daemon was killed") // while no hook can fire
		})
		expect.Holds(t, acp.Ask(session, reminder).System(), canary)
	})
}

func TestAFrozenDaemonCostsGoosesTurnOneWait(t *testing.T) {
	const fullWait = 1600 * time.Millisecond // of a hook that gets no answer
	g, dir := solved(t, rig.New(t), rig.Goose152)
	acp := g.ACP(rig.Plain, dir)
	session, pid := acp.New(dir), g.Status().Daemon.PID
	acp.Send(session, "hello")
	asked := make(chan time.Time, 7)
	steps := append(slices.Repeat([]rig.Reply{rig.Shell("true")}, 5), rig.Say("Done."))
	for i := range steps {
		steps[i].Before = func() { asked <- time.Now() }
	}
	g.Script("Go", steps...)
	expect.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	before, waits := time.Now(), 0
	acp.Send(session, "Go")
	asked <- time.Now()
	expect.NoError(t, syscall.Kill(pid, syscall.SIGCONT))
	for close(asked); len(asked) > 0; {
		at := <-asked
		waits, before = waits+int(at.Sub(before)/fullWait), at
	}
	expect.Equal(t, waits, 1)
	g.Script("Go")
	expect.Holds(t, g.Ask(rig.Plain, dir, reminder).All(), canary)
}
