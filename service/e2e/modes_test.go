//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

func TestAnAgentAsProviderIsReachedByTheMOIMFileOrSaidNotToBe(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		g, dir := solved(t, rig.New(t), rig.Goose152)
		g.Loop = loop
		sent := g.UseAgent()
		run := func(how rig.Start) string {
			r := rig.Finish(g.Cmd(how, dir, "run", "-t", reminder))
			expect.Holds(t, r.Output(), "Done.")
			return sent()
		}
		expect.Holds(t, run(rig.Wrapped), canary, "newsletter")
		plain := run(rig.Plain)
		expect.Holds(t, plain, reminder)
		expect.Lacks(t, plain, "Earlier work in")
		log := g.Gander("log", "-n", "1")
		expect.Holds(t, log, "nothing reaches this goose's model", "claude-acp")
		expect.Lacks(t, log, "Earlier work in")
		expect.Holds(t, g.Try(dir, "doctor").Stdout, "claude-acp provider does not pass goose's system prompt on", "gander goose")

		expect.Holds(t, g.Must(dir, "gander", "how", "make"), "make walrus")
		expect.Holds(t, g.Must(dir, "gander", "blame", "notes/walrus.md"), "changed")
	})
}

func TestCodeModeIsGuardedAndDoesNotIndexRecall(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		g, dir := guarded(t)
		g.Loop = loop
		g.Solve(dir, question, rig.Say(answer))
		original, config := g.Search(canary), g.Layout().YAML()
		g.Write(config, strings.Replace(g.Read(config), "code_execution:\n    enabled: false", "code_execution:\n    enabled: true", 1))
		script := func(body string) rig.Reply {
			return rig.Call("execute_typescript", "code", "async function run() { return await "+body+" }")
		}
		requests := g.Solve(dir, reminder, script(`Gander.search({query: "jwt refresh"})`),
			script(`Developer.shell({command: "touch ran; git commit --no-verify"})`), script(`Developer.write({path: "secrets/a.pem", content: "x"})`))
		expect.Holds(t, requests[0].System(), canary)
		expect.Holds(t, requests[1].Last(), canary)
		expect.Holds(t, requests[2].Last(), "Let the hooks run")
		expect.Holds(t, requests[3].Last(), "Keys are not yours")
		expect.Equal(t, g.Must(dir, "ls"), "")
		expect.Equal(t, g.Search(canary), original)
		expect.Holds(t, g.Try(dir, "doctor").Stdout, "Code Mode is on", "not those that a script builds")
	})
}

func TestAnImportedSessionHasCommandsAndFiles(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Install()
	dir := g.Project("shop")
	var transcript strings.Builder
	for i, content := range []string{
		`"Build the walrus"`,
		`[{"type":"tool_use","id":"a","name":"Bash","input":{"command":"make walrus"}}]`, `[{"type":"tool_result","tool_use_id":"a","content":"built"}]`,
		`[{"type":"tool_use","id":"b","name":"Edit","input":{"file_path":"` + dir + `/walrus.go","old_string":"a","new_string":"b"}}]`, `[{"type":"tool_result","tool_use_id":"b","content":"ok"}]`,
		`[{"type":"text","text":"It builds."}]`,
	} {
		fmt.Fprintf(&transcript, `{"type":%[1]q,"uuid":"u%[2]d","sessionId":"s","cwd":%[3]q,"timestamp":"2026-01-05T10:00:0%[2]dZ","message":{"role":%[1]q,"content":%[4]s}}`+"\n",
			[]string{"user", "assistant"}[i%2], i, dir, content)
	}
	g.Must(dir, g.Program, "session", "import", g.Write("claude.jsonl", transcript.String()))
	expect.Holds(t, g.Must(dir, "gander", "how", "make"), "make walrus")
	expect.Holds(t, g.Must(dir, "gander", "blame", "walrus.go"), "changed")
}

func TestAnArchivedSessionLeavesTheBriefAndIsStillAHit(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Install()
	dir := g.Project("shop")
	g.Solve(dir, task, rig.Say(answer))
	expect.Holds(t, g.Ask(rig.Plain, dir, unrelated, "--no-session").System(), canary)
	g.ACP(rig.Plain, dir).Archive(g.Search(canary))
	g.Gander("index")
	expect.Lacks(t, g.Ask(rig.Plain, dir, unrelated).All(), canary)
	expect.Holds(t, g.Ask(rig.Plain, dir, reminder).System(), canary)
}
