//go:build unix

package laptop

import (
	"path/filepath"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

func TestDoctorNamesEachSilentFailure(t *testing.T) {
	type home = *rig.Home
	write := func(path, text string) func(home) { return func(h home) { h.Write(path, text) } }
	config := func(text string) func(home) { return write(".config/goose/config.yaml", text) }
	run := func(script string) func(home) { return func(h home) { h.Must("", "sh", "-c", script) } }
	setenv := func(name, value string) func(home) { return func(h home) { h.Setenv(name, value) } }
	const disabled, agents = `{"disabledPlugins":["gander"]}`, ".config/goose/AGENTS.md"
	for _, c := range []struct {
		cause func(home)
		want  string
	}{
		{run("rm bin/goose"), "goose is not on PATH"},
		{write("bin/goose", "#!/bin/sh\necho ' 1.20.1'\n"), "too old for hooks"},
		{write("bin/goose", "#!/bin/sh\nexit 1\n"), "gives no version"},
		{write(".config/goose/settings.json", disabled), "disabled in"},
		{write("shop/.config/goose/settings.json", disabled), "shop/.config/goose/settings.json"},
		{write("shop/.config/goose/settings.local.json", disabled), "settings.local.json"},
		{func(h home) { config("plugins:\n  " + h.Path(".agents/plugins/gander") + ": {enabled: false}\n")(h) }, "config.yaml, under plugins"},
		{write("shop/.agents/plugins/gander/plugin.json", "{}"), "hides gander's plugin"},
		{run("rm -r .agents/plugins/gander"), "not installed"},
		{write(".agents/plugins/gander/hooks/hooks.json", "{"), "not valid JSON"},
		{write(".agents/plugins/gander/hooks/hooks.json", "{}"), "has no SessionStart hook"},
		{run("rm bin/gander-hook"), "gander-hook, which is gone"},
		{func(h home) { h.Gander("service", "stop"); h.Setenv("GANDER_HOME", h.Path("other")) }, "another gander folder"},
		{config("extensions: {gander: {cmd: /gone/gander}}"), "the MCP server is /gone/gander"},
		{func(h home) { h.Setenv("PATH", h.Bin) }, "no sh on PATH"},
		{setenv("CONTEXT_FILE_NAMES", `[".goosehints"]`), "leaves out AGENTS.md"},
		{config("CONTEXT_FILE_NAMES: [CLAUDE.md]"), "leaves out AGENTS.md"},
		{write(agents, "caf\xe9"), "not UTF-8"},
		{run("touch out.md; ln -s ../../out.md " + agents), "leads outside"},
		{run("touch " + agents + "; chmod 444 " + agents), "read-only"},
		{run("touch out.md; ln out.md " + agents), "hard links"},
		{run("touch " + agents + "; git init -q; git add " + agents), "git tracks"},
		{run("touch " + agents + "; git init -q --bare .cfg; git --git-dir=.cfg --work-tree=. add " + agents), "git tracks"},
		{config("extensions: {tom: {enabled: false}}"), "tom extension is off"},
		{setenv("GOOSE_CONTEXT_LIMIT", "8000"), "context limit is 8000"},
		{config("GOOSE_CONTEXT_LIMIT: 31999"), "context limit is 31999"},
		{config("a: ["), "goose cannot read"},
		{run("cd .local/share/goose/sessions; rm sessions.db*; yes | head -c 9000 > sessions.db"), "sessions.db: file is not a database"},
		{write(".agents/plugins/deja/plugin.json", "{}"), "deja's plugin"},
		{write(".config/gander/settings.yaml", "\nbudget: 1"), "line 2"},
		{write(".config/gander/settings.yaml", "exclude: ~/shop"), "excluded"},
		{write(".config/gander/guards.json", "{"), "guard rules cannot be read"},
		{run("bin/gander pause --project shop"), "gander is paused"},
		{write(agents, "<!-- gander:start -->\nmine\n"), "AGENTS.md has a start marker with no end"},
		{write(".config/goose/.goosehints", "a\n<!-- deja recall:start -->\n"), "line 2 has a start marker"},
		{write(".config/goose/.goosehints", "caf\xe9"), "old recall: it is not UTF-8"},
		{run("cd .config/goose; echo No matching history yet. > .goosehints; chmod 444 .goosehints"), "old recall: it is read-only"},
		{run("cd .config/goose; : > config.yaml; chmod 444 config.yaml"), "has no MCP entry"},
		{func(h home) { h.Git("shop", "init"); h.Setenv("GOOSE_MOIM_MESSAGE_FILE", "notes.md") }, "is in a repository"},
		{run("bin/gander pause"), "gander unpause"},
	} {
		t.Run(c.want, func(t *testing.T) {
			h := rig.New(t)
			dir := seed(h)
			h.MoveProgramsTo("bin")
			h.Write("bin/goose", "#!/bin/sh\necho ' 1.52.0'\n") // only its version is asked for
			h.OnPath(h.Bin)
			expect.Holds(t, h.Install().Must(dir, "gander", "doctor"), "✓")
			c.cause(h)
			r := h.Try(dir, "doctor")
			expect.Equal(t, r.Status, 1)
			expect.Holds(t, r.Stdout, c.want, "Fix: ")
		})
	}
}

func TestDoctorPassesRealGoose(t *testing.T) {
	for _, version := range []string{rig.Goose152, rig.Goose137} {
		expect.Holds(t, rig.New(t).Goose(version).Install().Gander("doctor"), "✓")
	}
}

func TestDoctorQuotesTheErrorFromListening(t *testing.T) {
	h := rig.New(t).Install()
	h.Gander("service", "stop")
	h.Write(filepath.Join(h.Client().Paths.Socket(), "in the way"), "")
	expect.Holds(t, h.Try("", "doctor").Stdout, "the daemon cannot listen", "address already in use")
}
