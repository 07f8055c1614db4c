//go:build unix

package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// topics are questions that every project of a crowd has answered.
var topics = []string{
	"Why does the invoice export time out on large accounts?",
	"How come the websocket reconnects drop queued messages?",
	"What makes the thumbnail worker leak file descriptors?",
	"Where does the currency rounding go wrong in refunds?",
	"Which migration locks the orders table during deploys?",
	"When does the cron scheduler skip daylight saving hours?",
}

// actions are what a person may do in one turn. Each is given a function that sends
// the prompt, with the model's replies.
var actions = map[string]func(acp *rig.ACP, session string, send func(...rig.Reply)){
	"answer": func(_ *rig.ACP, _ string, send func(...rig.Reply)) { send() },
	"approve": func(acp *rig.ACP, session string, send func(...rig.Reply)) {
		acp.Decide(session, func() bool { return true })
		send(rig.Shell("sleep 0.2"))
	},
	"deny": func(acp *rig.ACP, session string, send func(...rig.Reply)) {
		acp.Decide(session, func() bool { return false })
		send(rig.Shell("sleep 0.2"), rig.Shell("true"))
	},
	"cancel at the approval": func(acp *rig.ACP, session string, send func(...rig.Reply)) {
		acp.Decide(session, func() bool { acp.Cancel(session); return false })
		send(rig.Shell("true"))
	},
	"cancel the model": func(acp *rig.ACP, session string, send func(...rig.Reply)) {
		send(rig.Reply{Text: "Too late.", Before: func() { acp.Cancel(session) }})
	},
	"delegate": func(_ *rig.ACP, _ string, send func(...rig.Reply)) {
		send(rig.Call("delegate", "instructions", "Help out"))
	},
}

func TestEightSessionsOfOneGooseEachGetTheirOwn(t *testing.T) {
	const projects, hitsASession = 8, 3
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		c := newCrowd(t, loop, projects)
		for p, dir := range c.dirs {
			for i, topic := range topics {
				c.Store().Add(goosetest.Session{ID: fmt.Sprint("topic", p, i), Dir: dir}, goosetest.QA(topic, fmt.Sprintf("It was cause%dx of canary%dx.", i, p)))
			}
		}
		c.Gander("index")
		c.Script("Help out", rig.Shell("sleep 0.1"), rig.Shell("true"))
		acp, names := c.ACP(rig.Plain, ""), slices.Sorted(maps.Keys(actions))
		mark := func(p, topic int) string { return fmt.Sprintf("#%d%d", p, topic) }
		requests := c.During(func() {
			var people sync.WaitGroup
			for p, dir := range c.dirs {
				people.Go(func() {
					r := rand.New(rand.NewPCG(14, uint64(p)))
					for asked := range slices.Chunk(r.Perm(len(topics)), hitsASession) {
						session := acp.New(dir)
						for _, i := range asked {
							if r.IntN(2) == 0 {
								acp.Send(session, []string{"/status", "/skills", "/prompts", "/goal", "/clear"}[r.IntN(5)])
							}
							actions[names[r.IntN(len(names))]](acp, session, func(replies ...rig.Reply) {
								c.Script(mark(p, i), append(replies, rig.Say("Done."))...)
								acp.Send(session, topics[i]+"\n"+mark(p, i))
							})
							acp.Decide(session, nil)
						}
						acp.Close(session)
					}
				})
			}
			people.Wait()
		})
		c.audit(requests)
		for p := range c.dirs {
			for i := range topics {
				asking := slices.DeleteFunc(slices.Clone(requests), func(r rig.Request) bool { return !strings.Contains(r.User(), mark(p, i)) })
				without := slices.IndexFunc(asking, func(r rig.Request) bool {
					return strings.Count(r.All(), fmt.Sprintf("Outcome: It was cause%dx of canary%dx", i, p)) != 1
				})
				if len(asking) == 0 || without >= 0 {
					t.Errorf("prompt %s: request %d of %d does not hold its hit once", mark(p, i), without+1, len(asking))
				}
			}
		}
		t.Logf("%d prompts in %d requests", projects*len(topics), len(requests))
		expect.Eventually(t, "no session is open", func() bool { return len(c.Status().Open) == 0 })
		expect.Equal(t, c.Agents(), "")
	})
}

// holding runs a plain goose whose model does not answer until done is called. It
// returns once the model has been asked.
func (c crowd) holding(dir string, args ...string) (done func()) {
	asked, release := make(chan struct{}), make(chan struct{})
	c.Script("Hold on", rig.Reply{Text: "Done.", Before: func() { close(asked); <-release }})
	var running sync.WaitGroup
	running.Go(func() {
		rig.Finish(c.Cmd(rig.Plain, dir, append([]string{"run", "-t", reminder + "\nHold on"}, args...)...))
	})
	<-asked
	return func() { close(release); running.Wait() }
}

func TestADeniedToolBringsNoOtherProjectsHistory(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		for _, mcp := range []bool{true, false} {
			c := newCrowd(t, loop, 2)
			if !mcp {
				c.withoutMCP()
			}
			acp := c.ACP(rig.Plain, "")
			session, other := acp.New(c.dirs[0]), make(chan func(), 1)
			acp.Decide(session, func() bool {
				other <- c.holding(c.dirs[1])
				return false
			})
			c.Script("Try it", rig.Shell("true"))
			requests := c.During(func() { acp.Send(session, reminder+"\nTry it") })
			(<-other)()
			expect.Equal(t, len(requests), 3)
			if own := c.audit(requests); mcp {
				expect.Equal(t, own, 3)
				expect.Holds(t, c.Gander("log"), "MCP:")
			}
		}
	})
}

func TestADesktopSessionStarvesNoPlainGoose(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		c := newCrowd(t, loop, 2)
		acp := c.ACP(rig.Plain, "")
		session := acp.New(c.dirs[0])
		served := func(args ...string) {
			t.Helper()
			expect.Equal(t, c.audit(c.Run(rig.Plain, c.dirs[1], reminder, args...)), 1)
		}
		// Once the turn is over, even a goose with no MCP server is served.
		servedEitherWay := func() {
			t.Helper()
			served()
			expect.Eventually(t, "a goose with only the file is served", func() bool {
				return c.audit(c.Run(rig.Plain, c.dirs[1], reminder, "--no-profile")) == 1
			})
		}

		c.Script("Think", rig.Reply{Text: "Too late.", Before: func() {
			served()
			expect.Holds(t, c.Gander("status"), "through MCP", "1 session open")
			acp.Cancel(session)
		}})
		expect.Equal(t, acp.Try(session, reminder+"\nThink"), "cancelled")
		c.Script("Think")
		servedEitherWay()

		acp.Send(session, "!true")
		servedEitherWay()
	})
}

func TestAGooseThatListsItsToolsOnceGetsItsFirstPromptsRecall(t *testing.T) {
	g, dir := solved(t, rig.New(t), rig.Goose137)
	acp := g.ACP(rig.Plain, "")
	acp.New(g.Project("blog"))
	session := acp.New(dir)
	expect.Holds(t, acp.Ask(session, reminder).Linked(), canary)
	expect.Equal(t, strings.Count(acp.Ask(session, "thanks").All(), canary), 1)
}
