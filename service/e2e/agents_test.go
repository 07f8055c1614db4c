//go:build unix

package e2e

import (
	"os"
	"strings"
	"testing"

	"gander/recall"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/need"
)

func TestAnotherAgentsFixReachesGoose(t *testing.T) {
	for _, agent := range recall.OtherAgents() {
		t.Run(agent, func(t *testing.T) {
			if (agent == "opencode" || agent == "gemini-cli") && os.Getenv("GANDER_TEST_ALL_AGENTS") == "" {
				need.Skip(t, "only `task agents` runs opencode and Gemini CLI")
			}
			g := rig.New(t).Goose(rig.Goose152)
			dir := g.Project("shop")
			g.Git(dir, "init")
			g.Write("shop/build.sh", buildScript)
			g.Must(dir, "chmod", "+x", "build.sh")
			g.Install()
			g.Gander("install", "--no-service", "--sources", agent) // before the agent has made its folder

			g.SolveIn(agent, dir, "Get the storefront compiling", []string{build, setUp, build}, "The schema cache had to be warmed.")
			g.Must(dir, "rm", "ready")
			id := g.Search("storefront")
			expect.Equal(t, strings.HasPrefix(id, agent+":"), true)

			requests := g.Solve(dir, "Make it go", rig.Shell(build), rig.Say("I give up."))
			expect.Holds(t, requests[0].System(), recall.ShortID(id), "The schema cache had to be warmed")
			expect.Holds(t, last(requests).Last(), "ran: "+setUp, recall.ShortID(id))

			handed := g.During(func() { g.Gander("handoff", recall.ShortID(id)) })[0]
			expect.Holds(t, handed.User(), "Continue the work of "+agent+" session", "Get the storefront compiling")
			expect.Lacks(t, handed.All(), recall.ShortID(id)+" (")
		})
	}
}
