//go:build unix

package e2e

import (
	"net/http"
	"syscall"
	"testing"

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
