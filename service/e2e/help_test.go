//go:build unix

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

// The old loop takes nothing new in mid-turn, and is served as the next two tests show.
func TestAKnownFixIsInTheStateMachinesRequestAfterTheError(t *testing.T) {
	g, dir, id := mended(t)
	g.Loop = rig.StateMachine
	for _, failing := range []string{build, build + " 2>&1 | tail -5"} {
		requests := g.Solve(dir, "Make it go", rig.Shell(failing), rig.Shell(failing), rig.Say("I give up."))
		expect.Equal(t, len(requests), 3) // Stop is not blocked as well
		expect.Lacks(t, requests[0].All(), "warmWalrus")
		expect.Holds(t, requests[1].Linked(), id, "Known fix", "ran: "+setUp)
		expect.Equal(t, strings.Count(requests[1].All(), "The docs still need updating"), 1) // the brief moves with it
		expect.Lacks(t, requests[2].Last(), "warmWalrus")                                    // nor the repeat refused
		expect.Equal(t, strings.Count(last(requests).All(), "warmWalrus"), 1)
	}
	expect.Holds(t, g.Gander("log"), "has a known fix", "warmWalrus")

	// With no fix to give, the start of the request stays as the provider has cached it.
	requests := g.Solve(dir, "Unknown", rig.Shell("sh -c 'echo error: the moon is full; exit 1'"), rig.Say("I give up."))
	expect.Equal(t, requests[1].System()+fmt.Sprint(requests[1].Tools), requests[0].System()+fmt.Sprint(requests[0].Tools))

	g.Write("blog/build.sh", buildScript)
	expect.Lacks(t, last(g.Solve("blog", "Another project", rig.Shell(build), rig.Say("I give up."))).All(), "warmWalrus")
	g.Write(g.Client().Paths.Settings(), "fixes: false\n")
	expect.Lacks(t, last(g.Solve(dir, "Make it go", rig.Shell(build), rig.Say("I give up."))).All(), "Known fix")
}

func TestAKnownFixReachesTheModelOnceInTheSameTurn(t *testing.T) {
	g, dir, id := mended(t)
	restart := func() { g.Gander("service", "restart") }
	requests := g.Solve(dir, "Make it go", rig.Shell(build), rig.Say("I give up."), rig.Reply{Tool: "shell", Arguments: rig.Shell(build).Arguments, Before: restart}, rig.Say("I still give up."))
	expect.Equal(t, len(requests), 4)
	expect.Lacks(t, requests[1].All(), "warmWalrus")
	expect.Holds(t, requests[2].Last(), "ran: "+setUp, id)
	expect.Equal(t, strings.Count(last(requests).All(), "warmWalrus"), 1)
	expect.Holds(t, g.Gander("log"), "Stop:", "warmWalrus")

	g.Write(g.Client().Paths.Settings(), "fixes: false\n")
	expect.Equal(t, len(g.Solve(dir, "Make it go", rig.Shell(build), rig.Say("I give up."))), 2)
}

func TestARepeatedFailureIsRefusedOnce(t *testing.T) {
	g, dir, _ := mended(t)
	requests := g.Solve(dir, "Make it go", rig.Shell(build), rig.Shell(build), rig.Shell(build), rig.Say("I give up."))
	expect.Equal(t, len(requests), 4)
	expect.Holds(t, requests[2].Last(), "ran: "+setUp)
	expect.Holds(t, requests[3].Last(), "Command exited with code 1")
	expect.Equal(t, strings.Count(last(requests).All(), "warmWalrus"), 1)
}

func TestOtherFailuresEndTheTurnNormally(t *testing.T) {
	g, dir, _ := mended(t)
	expect.Equal(t, len(g.Solve(dir, "Unknown", rig.Shell("sh -c 'echo error: the moon is full; exit 1'"), rig.Say("I give up."))), 2)
	expect.Equal(t, len(g.Solve(dir, "Mended", rig.Shell(build), rig.Shell("date > ready"), rig.Shell(build), rig.Say("Fixed."))), 4)
	g.Write("blog/build.sh", buildScript)
	expect.Equal(t, len(g.Solve("blog", "Another project", rig.Shell(build), rig.Say("I give up."))), 2)
}

func guarded(t *testing.T) (*rig.Goose, string) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Install()
	dir := g.Project("shop")
	g.Git(dir, "init")
	g.Must(dir, "gander", "guard", "add", "--command", "git commit.*--no-verify", "--reason", "Let the hooks run")
	g.Must(dir, "gander", "guard", "add", "--path", "secrets/*.pem", "--reason", "Keys are not yours")
	return g, dir
}

func checkGuards(t *testing.T, g *rig.Goose, dir string, before func()) {
	t.Helper()
	steps := []rig.Reply{rig.Shell("touch ran; git commit -m x --no-verify"), rig.Call("write", "path", "secrets/a.pem", "content", "x"), rig.Shell("git status")}
	for i := range steps {
		steps[i].Before = before
	}
	requests := g.Solve(dir, "Commit it", steps...)
	expect.Holds(t, requests[1].Last(), "Let the hooks run")
	expect.Holds(t, requests[2].Last(), "Keys are not yours")
	expect.Holds(t, requests[3].Last(), "On branch")
	expect.Equal(t, g.Must(dir, "ls"), "")
}

func TestARefusedCallIsIndexedWithoutGandersReason(t *testing.T) {
	g, dir := guarded(t)
	checkGuards(t, g, dir, nil)
	shown := g.Gander("show", g.Search("touch ran"), "--markdown")
	expect.Holds(t, shown, "**command** (refused)", "**edit** (refused)")
	expect.Lacks(t, shown, "Let the hooks run")
	expect.Holds(t, g.Gander("log"), "refused: touch ran; git commit", "refused: secrets/a.pem")
}

func TestGuardsHoldWithTheDaemonUpAndDown(t *testing.T) {
	g, dir := guarded(t)
	checkGuards(t, g, dir, nil)
	g.Gander("pause") // so that no hook starts it again
	g.Gander("service", "stop")
	checkGuards(t, g, dir, func() { expect.Equal(t, g.Status().Daemon.Running, false) })
}

func TestACommittedRuleHoldsInAFreshClone(t *testing.T) {
	author, dir := guarded(t)
	expect.Holds(t, author.Gander("install", "--project", dir), "only when it is started in")
	expect.Lacks(t, expect.Tree(t, dir+"/.agents"), author.Dir, author.Bin)
	author.Git(dir, "add", "-A")
	author.Git(dir, "commit", "-m", "Add the rules")

	mate := rig.New(t).Goose(rig.Goose152)
	mate.Git("", "clone", dir, "a clone")
	without := mate.Solve("a clone", "Commit it", rig.Shell("echo ran # git commit --no-verify"))
	expect.Equal(t, strings.TrimSpace(last(without).Last()), "ran")
	mate.OnPath(mate.Bin)
	checkGuards(t, mate, mate.Path("a clone"), nil)
}

func TestABrokenHookFailsOpenUnlessAskedNotTo(t *testing.T) {
	for name, breakIt := range map[string]func(g *rig.Goose, hook string){
		"gone":     func(g *rig.Goose, hook string) { expect.NoError(g.T, os.Remove(hook)) },
		"crashing": func(g *rig.Goose, hook string) { _ = os.Remove(hook); g.Write(hook, "#!/bin/sh\nkill -SEGV $$\n") },
		"out of memory": func(g *rig.Goose, hook string) { // Go then exits 2, which to goose is a refusal
			expect.NoError(g.T, os.Rename(hook, hook+".real"))
			g.Write(hook, "#!/bin/sh\nulimit -v 200000\nexec \"$0.real\" \"$@\"\n")
		},
		"panicking": func(g *rig.Goose, hook string) {
			_ = os.Remove(hook)
			g.Write(hook, "#!/bin/sh\necho panic >&2; exit 2\n")
		},
		"bad rules": func(g *rig.Goose, _ string) { g.Write(g.Client().Paths.Guards(), "{") },
	} {
		for _, closed := range []bool{false, true} {
			g := rig.New(t).Goose(rig.Goose152)
			g.MoveProgramsTo("bin")
			g.Install()
			add := []string{"guard", "add", "--all", "--command", "rm -rf", "--reason", "No"}
			if closed {
				add = append(add, "--fail-closed")
			}
			g.Gander(add...)
			g.Solve("", "Whole", rig.Shell("echo yes > whole"))
			expect.Equal(t, g.Read("whole"), "yes\n")
			breakIt(g, g.Path("bin/gander-hook"))
			g.Solve("", "Broken", rig.Shell("echo yes > broken"))
			if ran := g.Read("broken") != ""; ran == closed {
				t.Errorf("with the hook %s and fail-closed %t, the tool ran: %t", name, closed, ran)
			}
		}
	}
}
