//go:build unix

package e2e

import (
	"strings"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

// The command fails, under a path of its own each time, until setup has run.
const (
	buildScript = "#!/bin/sh\n[ -e ready ] && exec echo built\necho \"error: schema cache missing at $(mktemp -u)/cache.db:$$\" >&2; exit 1\n"
	build       = "./build.sh"
	setUp       = "touch ready # warmWalrus"
)

// mended returns a project in whose history a build failed, was mended and passed.
func mended(t *testing.T) (g *rig.Goose, dir, id string) {
	g = rig.New(t).Goose(rig.Goose152)
	g.Install()
	dir = g.Project("shop")
	g.Write("shop/build.sh", buildScript)
	g.Solve(dir, "Get the storefront compiling", rig.Shell(build), rig.Shell(setUp), rig.Call("write", "path", "notes/cache.md", "content", "x"),
		rig.Shell(build), rig.Say("The schema cache had to be warmed. The docs still need updating."))
	g.Must(dir, "rm", "ready")
	bury(g.Home, dir)
	return g, dir, g.Search("storefront")
}

func TestGooseCallsEachMCPTool(t *testing.T) {
	g, dir, id := mended(t)
	blog := g.Project("blog")
	g.Solve(blog, "Get the blog storefront compiling", rig.Say("It needed secretSloth."))
	requests := g.Solve(dir, "Look things up",
		rig.Call("gander__search", "query", "storefront", "limit", "5"), rig.Call("gander__read", "id", id), rig.Call("gander__blame", "path", "notes/cache.md"),
		rig.Call("gander__how", "command", "touch"), rig.Call("gander__fix", "error", "error: schema cache missing at /opt/x.db:7"),
		rig.Call("gander__remember", "text", "Warm the cache first, heron"), rig.Call("gander__read", "id", g.Search("secretSloth")))
	for i, want := range [][]string{
		{id, "had to be warmed"}, {"user: Get the storefront compiling", "command failed: ./build.sh"}, {id, "changed it when asked: Get the storefront"},
		{setUp}, {"ran: " + setUp, "passed: ./build.sh"}, {"Saved as note 1"}, {"there is no session"},
	} {
		expect.Holds(t, requests[i+1].Last(), want...)
	}
	expect.Lacks(t, last(requests).All(), "secretSloth")
	expect.Holds(t, g.Ask(rig.Plain, dir, unrelated).System(), "heron")
	expect.Lacks(t, g.Ask(rig.Plain, blog, unrelated).System(), "heron")
	expect.Equal(t, g.Search("warmWalrus"), id) // the tools' results were not indexed

	size, tools := 0, 0
	for _, tool := range requests[0].Tools {
		if strings.Contains(string(tool), `"gander__`) {
			size, tools = size+len(tool), tools+1
		}
	}
	if t.Logf("%d tools in %d bytes", tools, size); tools != 7 || size >= 2000 {
		t.Fail()
	}
}

func TestMCPTakesTheProjectFromEachCall(t *testing.T) {
	g, dir, _ := mended(t)
	blog := g.Project("blog")
	g.Script("Look it up", rig.Call("gander__search", "query", "storefront"))
	acp := g.ACP(rig.Plain, dir)
	expect.Holds(t, last(g.During(func() { acp.Send(acp.New(blog), "Look it up") })).Last(), "Nothing was found")
	expect.Holds(t, last(g.During(func() { acp.Send(acp.New(dir), "Look it up") })).Last(), "had to be warmed")
}

func TestGooseListsAndLoadsTheSkill(t *testing.T) {
	for _, root := range []string{"", "elsewhere"} {
		h := rig.New(t)
		if root != "" {
			h.Setenv("GOOSE_PATH_ROOT", h.Path(root))
		}
		g := h.Goose(rig.Goose152)
		g.Install()
		requests := g.Solve("", "Load it", rig.Call("load_skill", "name", "gander-history"))
		expect.Holds(t, requests[0].System(), "gander-history")
		expect.Holds(t, requests[1].Last(), "gander__blame")
	}
}

func TestTheSlashCommandTakesAnyQuery(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Install()
	for _, query := range []string{"jwt refresh", `why "quoted": it's {a: [b]} # not a comment`, "{{ braces }} and {% this %}", "two\nlines: here", `"a phrase"`} {
		r := g.Ask(rig.Plain, "", "/gander "+query)
		expect.Holds(t, r.User(), "gander__search", query)
	}
}

func TestResumeContinuesInTheSessionsOwnFolder(t *testing.T) {
	g, dir, id := mended(t)
	r := g.During(func() {
		terminal := g.Terminal(g.Command("", "gander", "resume", id))
		terminal.Await("Enter to send")
		terminal.Type("Where were we?\r")
		terminal.Await("Done.")
		terminal.Await("Enter to send")
		terminal.Type("/exit\r")
		terminal.Wait()
	})[0]
	expect.Holds(t, r.All(), "Get the storefront compiling", "had to be warmed", "Where were we?")
	expect.Holds(t, r.Last(), "<working-directory>"+dir)

	g.Store().Delete(id)
	refused := g.Try("", "resume", id)
	expect.Equal(t, refused.Status, 1)
	expect.Holds(t, refused.Stderr, "gander show "+id)
}

func TestHandoffStartsGooseWithADigest(t *testing.T) {
	g, dir, id := mended(t)
	r := g.During(func() { g.Gander("handoff", id) })[0]
	expect.Holds(t, r.User(), "Goal:\n- Get the storefront compiling", "had to be warmed", "notes/cache.md", setUp, "Open:\n- To do: The docs still need updating", "<working-directory>"+dir)
	expect.Equal(t, g.Search("warmWalrus"), id)
}
