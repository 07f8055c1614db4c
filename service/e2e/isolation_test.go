//go:build unix

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// crowd is several projects, each of whose histories answers the same question
// with a canary of its own, which both its brief and its hit hold.
type crowd struct {
	*rig.Goose
	dirs []string
}

func newCrowd(t *testing.T, loop rig.Loop, projects int) crowd {
	c := crowd{Goose: rig.New(t).Goose(rig.Goose152)}
	c.Loop = loop
	c.Install()
	c.Ask(rig.Plain, "", "hello") // so that goose makes its own store
	for i := range projects {
		c.dirs = append(c.dirs, c.Project(fmt.Sprint("project", i)))
		c.Store().Add(goosetest.Session{ID: fmt.Sprint("old", i), Dir: c.dirs[i]}, goosetest.QA(question, fmt.Sprintf("The jwt refresh needed canary%dx.", i)))
		c.Store().Add(goosetest.Session{ID: fmt.Sprint("new", i), Dir: c.dirs[i]}, goosetest.QA("Tidy the sidebar layout", fmt.Sprintf("Moved canary%dx left.", i)))
	}
	c.Gander("index")
	return c
}

var (
	workingDir = regexp.MustCompile(`<working-directory>[^<]*project(\d)`)
	canaries   = regexp.MustCompile(`canary(\d)x`)
)

// audit fails on any request that holds another project's canary, or a text twice,
// and counts those that hold their own hit.
func (c crowd) audit(requests []rig.Request) (own int) {
	c.T.Helper()
	for _, r := range requests {
		project := workingDir.FindStringSubmatch(r.User())[1]
		for _, found := range canaries.FindAllStringSubmatch(r.All(), -1) {
			if found[1] != project {
				c.T.Errorf("a request of project %s holds %s", project, found[0])
			}
		}
		hits, briefs := strings.Count(r.All(), "Outcome: The jwt refresh needed canary"+project), strings.Count(r.All(), "Moved canary"+project)
		if own += min(hits, 1); hits > 1 || briefs > 1 {
			c.T.Errorf("a request holds its hit %d times, and its brief %d times:\n%s", hits, briefs, r.All())
		}
	}
	return own
}

func (c crowd) run(how rig.Start, dir, prompt string) {
	if r := rig.Finish(c.Cmd(how, dir, "run", "-t", prompt)); r.Status != 0 {
		c.T.Errorf("goose exited %d: %s", r.Status, r.Output())
	}
}

// withoutMCP leaves goose only the files.
func (c crowd) withoutMCP() { expect.NoError(c.T, os.Remove(c.Layout().YAML())) }

func TestManyGoosesAtOnceEachGetTheirOwn(t *testing.T) {
	const rounds, projects = 20, 8
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		bothStarts(t, func(t *testing.T, how rig.Start) {
			c := newCrowd(t, loop, projects)
			requests := c.During(func() {
				for range rounds {
					var running sync.WaitGroup
					for _, dir := range c.dirs {
						running.Go(func() { c.run(how, dir, reminder) })
					}
					running.Wait()
				}
			})
			own := c.audit(requests)
			t.Logf("%d of %d requests held their own hit", own, len(requests))
			if len(requests) != rounds*projects || own*100 < 95*len(requests) || how == rig.Wrapped && own != len(requests) {
				t.Error(c.Gander("log"))
			}
			expect.Equal(t, c.Agents(), "")
		})
	})
}

func TestManyGoosesWithOnlyTheFileNeverLeak(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		c := newCrowd(t, loop, 4)
		c.withoutMCP()
		requests := c.During(func() {
			var running sync.WaitGroup
			for _, dir := range c.dirs {
				running.Go(func() {
					for range 10 {
						c.run(rig.Plain, dir, reminder)
					}
				})
			}
			running.Wait()
		})
		t.Logf("%d of %d requests held their own hit", c.audit(requests), len(requests))
		expect.Holds(t, c.Gander("log", "-n", "100"), "a goose in another project may read the file, and this session does not have gander's MCP server")
		expect.Equal(t, c.Agents(), "")
	})
}

func TestAToolLoopNeverReadsAnotherProjectsBlock(t *testing.T) {
	const steps = 12
	for _, mode := range []string{"subfolder hints", "state machine", "delegate", "background delegate"} {
		t.Run(mode, func(t *testing.T) {
			c := newCrowd(t, mode == "state machine", 2)
			var loop []rig.Reply
			for i := range steps {
				c.Write(fmt.Sprintf("project0/sub%d/.goosehints", i), fmt.Sprintf("hint%dx\n", i))
				loop = append(loop, rig.Shell(fmt.Sprintf("sleep 0.%d; cat sub%d/.goosehints >/dev/null", i%4, i)))
			}
			c.Script("Loop", loop...)
			prompt := "Delegate"
			switch delegate := rig.Call("delegate", "instructions", "Loop"); mode {
			case "delegate":
				c.Script(prompt, delegate)
			case "background delegate":
				delegate.Arguments = `{"instructions":"Loop","async":true}`
				c.Script(prompt, delegate, rig.Shell("until [ -e finished ]; do sleep 0.1; done"))
				c.Script("Loop", append(loop, rig.Shell("touch finished"))...)
			default:
				prompt = "Loop"
			}
			var finished atomic.Bool
			var other sync.WaitGroup
			requests := c.During(func() {
				acp := c.ACP(rig.Plain, "")
				session := acp.New(c.dirs[1])
				other.Go(func() {
					for !finished.Load() {
						acp.Send(session, reminder)
					}
				})
				c.run(rig.Plain, c.dirs[0], prompt)
				finished.Store(true)
				other.Wait()
			})
			reread := 0
			for _, r := range requests {
				if strings.Contains(r.System(), "hint0x") {
					reread++
				}
			}
			own := c.audit(requests)
			t.Logf("%d requests, %d after a re-read, %d with the other project's own hit", len(requests), reread, own)
			if reread < steps || len(requests) < steps+3 || own == 0 {
				t.Error("the two projects did not overlap as intended")
			}
		})
	}
}

func TestSessionsThatShareAMOIMFileDoNotLeak(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		c := newCrowd(t, loop, 2)
		acp := c.ACP(rig.Wrapped, "")
		requests := c.During(func() {
			for range 10 {
				var running sync.WaitGroup
				for _, session := range []string{acp.New(c.dirs[0]), acp.New(c.dirs[1])} {
					running.Go(func() { acp.Send(session, reminder) })
				}
				running.Wait()
			}
		})
		expect.Equal(t, c.audit(requests), 20)

		c.Script(reminder+" Ask next door.", rig.Shell("cd ../project1 && goose run -q -t '"+reminder+"' >/dev/null"))
		nested := c.Run(rig.Wrapped, c.dirs[0], reminder+"\n"+reminder+" Ask next door.")
		expect.Equal(t, len(nested), 3)
		expect.Equal(t, c.audit(nested[1:2]), 1)
		c.audit(nested)
	})
}

func TestTheStartOfTheRequestStaysByteIdentical(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		for name, c := range map[string]struct {
			how   rig.Start
			alone bool
		}{"plain": {rig.Plain, true}, "wrapped": {rig.Wrapped, true}, "beside another": {rig.Plain, false}} {
			t.Run(name, func(t *testing.T) {
				g, dir := solved(t, rig.New(t), rig.Goose152)
				g.Loop = loop
				acp := g.ACP(c.how, dir)
				session := acp.New(dir)
				if !c.alone {
					acp.New(g.Project("blog"))
				}
				first := acp.Ask(session, reminder)
				expect.Holds(t, first.All(), canary)
				expect.Equal(t, first.Linked() == "", c.alone)
				for i := range 10 {
					if bury(g.Home, dir); i == 5 {
						g.Gander("service", "restart")
					}
					r := acp.Ask(session, []string{"thanks", reminder, unrelated}[i%3])
					expect.Equal(t, r.System(), first.System())
					expect.Equal(t, fmt.Sprintf("%s", r.Tools), fmt.Sprintf("%s", first.Tools))
				}
			})
		}
	})
}
