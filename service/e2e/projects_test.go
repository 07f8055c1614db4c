//go:build unix

package e2e

import (
	"os"
	"regexp"
	"testing"

	"gander/recall"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

const (
	otter  = "Where is the otter burrow on the river?"
	willow = "The otter burrow is under the willow."
)

func TestARepositoryTakesItsHistoryAndRulesAlong(t *testing.T) {
	h := rig.New(t)
	h.Git("", "init", "shop")
	g, dir := solved(t, h, rig.Goose152)
	g.Must(dir, "gander", "guard", "add", "--command", "deploy", "--reason", "Ask before deploying")
	expect.NoError(t, os.Rename(dir, g.Path("billing")))
	h.Git("", "init", "shop")
	g.Script(reminder, rig.Shell("echo deploy"), rig.Say("Done."))
	expect.Lacks(t, last(g.Run(rig.Plain, dir, reminder)).All(), canary, "Ask before deploying")
	expect.Holds(t, last(g.Run(rig.Plain, "billing", reminder)).All(), canary, "Ask before deploying")
}

// said is all that a project has about either subject.
func said(g *rig.Goose, dir string) string { return g.Must(dir, "gander", "search", "jwt otter") }

func TestWhatWasSaidInAProjectStaysInIt(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		for name, move := range map[string]func(*rig.ACP, string, string){"switched": (*rig.ACP).Switch, "loaded": (*rig.ACP).Load} {
			for _, watched := range []bool{true, false} {
				g := rig.New(t).Goose(rig.Goose152)
				if g.Loop = loop; watched {
					g.Install()
				}
				shop, blog := g.Project("shop"), g.Project("blog")
				g.Script(question, rig.Say(answer))
				g.Script(otter, rig.Say(willow))
				acp := g.ACP(rig.Plain, "")
				session := acp.New(shop)
				acp.Send(session, question)
				move(acp, session, blog)
				acp.Send(session, otter)
				if t.Log(name, "watched:", watched); watched {
					g.Gander("index")
					acp.Send(session, "/compact") // which can drop goose's own notes of the folders
				}
				acp.Close(session)
				g.Install().Gander("index", "--rebuild")
				expect.Holds(t, said(g, shop), canary)
				expect.Lacks(t, said(g, shop), "willow")
				expect.Holds(t, said(g, blog), "willow")
				expect.Lacks(t, g.Ask(rig.Plain, blog, reminder).All(), canary)
			}
		}
	})
}

func TestATerminalSessionKeepsEachProjectsTextToIt(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Install()
	shop, blog, client := g.Project("shop"), g.Project("blog"), g.Project("client")
	g.Write(g.Client().Paths.Settings(), "exclude: [~/client]")
	g.Setenv("AGENT_SESSION_ID", regexp.MustCompile(`SESSION_ID="([^"]+)"`).FindStringSubmatch(g.Must(shop, g.Program, "term", "init", "bash"))[1])
	g.Script(question, rig.Say(answer))
	g.Script(otter, rig.Say(willow))
	for _, step := range [][3]string{
		{shop, "run", question}, {client, "log", "cat zanzibar.txt"}, {blog, "run", otter}, {client, "run", "Sum up the zanzibar merger"}, {shop, "run", "thanks"},
	} {
		g.Must(step[0], g.Program, "term", step[1], step[2])
		expect.Equal(t, g.Search("zanzibar"), "")
	}
	expect.Holds(t, said(g, shop), canary)
	expect.Lacks(t, said(g, shop), "willow")
	expect.Holds(t, said(g, blog), "willow")
	expect.Lacks(t, said(g, blog)+g.Gander("log"), "zanzibar")
}

func TestASessionFromHomeIsRecalledInTheRepositoryThatItEdited(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Install().Git("", "init", "shop")
	g.Solve("", question, rig.Call("write", "path", "shop/auth.go", "content", "package auth"), rig.Say(answer))
	expect.Holds(t, g.Ask(rig.Plain, "shop", reminder).System(), canary)
	expect.Lacks(t, g.Ask(rig.Plain, g.Project("blog"), reminder).All(), canary)
}

func TestWhatGooseClearedCanStillBeShown(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		g := rig.New(t).Goose(rig.Goose152)
		g.Loop = loop
		g.Install()
		g.Script(question, rig.Say(answer))
		acp := g.ACP(rig.Plain, "")
		session := acp.New(g.Project("shop"))
		for _, prompt := range []string{question, "/clear", otter} {
			acp.Send(session, prompt)
		}
		parts := rig.JSON[recall.Transcript](g.Home, "show", session).Parts
		expect.Equal(t, len(parts), 1)
		for _, part := range parts {
			expect.Holds(t, g.Gander("show", part.Ref), canary)
		}
		expect.Equal(t, g.Search(canary), "")
	})
}

func TestAGooseThatIsStillOpenBringsNothingBackAfterUninstall(t *testing.T) {
	g, dir := solved(t, rig.New(t), rig.Goose152)
	acp := g.ACP(rig.Plain, "")
	session := acp.New(dir)
	expect.Holds(t, acp.Ask(session, reminder).All(), canary)
	g.Gander("uninstall")
	g.Script("Go", rig.Shell("true"), rig.Call("gander__search", "query", "jwt"), rig.Say("Done."))
	expect.Holds(t, last(g.During(func() { acp.Send(session, "Go") })).Last(), "uninstalled")
	acp.Close(session)
	paths := g.Client().Paths
	for _, folder := range []string{paths.Data, paths.State, paths.Config} {
		if _, err := os.Stat(folder); err == nil {
			t.Errorf("%s is there again, with:\n%s", folder, expect.Tree(t, folder))
		}
	}
}
