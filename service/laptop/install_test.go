//go:build unix

package laptop

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestUninstallLeavesAnAwkwardHomeAsItWas(t *testing.T) {
	for _, name := range []string{"home", `it's "a" $HOME %h é`, strings.Repeat("long", 30)} {
		h := rig.NewNamed(t, name)
		dir := seed(h)
		h.Write("dotfiles/goose/real.md", "\ufeffmine\r\nno newline")
		h.Write("dotfiles/goose/.goosehints", "")
		h.Write("dotfiles/config.yaml", "\ufeff# mine\r\nextensions:\r\n    developer: {enabled: true}")
		h.Project(".config")
		for link, target := range map[string]string{".config/goose": "../dotfiles/goose", "dotfiles/goose/AGENTS.md": "real.md", "dotfiles/goose/config.yaml": "../config.yaml"} {
			expect.NoError(t, os.Symlink(target, h.Path(link)))
		}
		h.Store().Add(goosetest.Session{ID: "now", Dir: dir})
		tree := func() string { // reading goose's store may leave it an empty WAL
			h.Store().Close()
			return expect.Tree(t, h.Dir)
		}
		before := tree()

		diff := h.Gander("install", "--dry-run")
		expect.Holds(t, diff, "+++ "+h.Path(".agents/plugins/gander/hooks/hooks.json"), "+    gander:")
		expect.Equal(t, tree(), before)

		expect.Holds(t, h.Gander("install"), "No service was installed", "Indexed 1 session", "created ~/.agents/plugins/gander/plugin.json", "prompt cache")
		expect.Holds(t, h.Gander("install", "goose", "--no-service"), "nothing changed")
		h.Gander("service", "stop")
		session := &rig.Session{Home: h, ID: "now", Dir: dir, Vars: []string{"HOME=/nowhere", "XDG_STATE_HOME=/nowhere"}} // as from cron
		expect.Holds(t, session.Prompt(reminder), "no newline\r\n<!-- gander:start -->\r\n", hit)
		socket := h.Client().Paths.Socket()
		h.Gander("uninstall")
		expect.Equal(t, tree(), before)
		if _, err := os.Stat(filepath.Dir(socket)); err == nil || runtime.GOOS == "linux" && len(h.Processes()) > 0 {
			t.Errorf("the socket's folder or a process is left: %v", h.Processes())
		}
	}
}

func TestUninstallRemovesTheEntryThatGooseAdded(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Write(g.Layout().YAML(), "GOOSE_MODE: auto\n")
	g.Write(g.Layout().Hints(), "No matching history yet.\n")
	g.Install()
	g.Ask(rig.Plain, "", "hello")
	expect.Holds(t, g.Read(g.Layout().YAML()), "plugins:")
	g.Gander("uninstall")
	expect.Lacks(t, expect.Tree(t, g.Layout().Config), "gander", "plugins", ".goosehints")
	expect.Holds(t, g.Read(g.Layout().YAML()), "GOOSE_MODE: auto")
	expect.Lacks(t, g.Ask(rig.Plain, "", "hello").All(), "gander")
}

func TestNotesOutliveUninstallUnlessPurged(t *testing.T) {
	h, _ := installed(t)
	h.Gander("remember", "--all", "Ask before deploying")
	expect.Holds(t, h.Gander("uninstall"), "--purge")
	expect.Lacks(t, expect.Tree(t, h.Client().Paths.Data), "quokka", "index.db")
	expect.Holds(t, h.Install().Gander("remember", "--list"), "Ask before deploying")
	h.Gander("uninstall")
	expect.Holds(t, h.Gander("uninstall", "--purge"), "notes and forget list")
	expect.Lacks(t, expect.Tree(t, h.Dir), "Ask before deploying", "gander")
}

func TestPurgingOneGooseRootSparesTheRulesOfAnother(t *testing.T) {
	h, _ := installed(t)
	h.Gander("guard", "add", "--all", "--command", "rm", "--reason", "Ask first")
	inRoot := func(command string) string {
		return h.Must("", "sh", "-c", `GOOSE_PATH_ROOT="$HOME/root" "$0"/gander `+command, h.Bin)
	}
	inRoot("install --no-service")
	expect.Holds(t, inRoot("uninstall --purge"), "another goose root")
	expect.Holds(t, h.Gander("guard", "list"), "Ask first")
	h.Must("", "cp", "-R", h.Client().Paths.Data, h.Client().Paths.Data+"-backup")
	h.Gander("uninstall", "--purge")
	expect.Lacks(t, expect.Tree(t, h.Dir), "Ask first")
}

func TestAFailClosedRuleKeepsTheHooksPaths(t *testing.T) {
	h := rig.NewNamed(t, `it's "a" home`).Install()
	hooks := func() string { return h.Read(".agents/plugins/gander/hooks/hooks.json") }
	before := hooks()
	elsewhere := func(command string) {
		h.Must("", "sh", "-c", `XDG_DATA_HOME="$HOME/elsewhere" "$0"/gander guard `+command, h.Bin)
	}
	elsewhere("add --all --command rm --reason No --fail-closed")
	expect.Holds(t, hooks(), "on_failure")
	elsewhere("remove 1")
	expect.Equal(t, hooks(), before)
}

func TestHooksSurviveAnUpgrade(t *testing.T) {
	h := rig.New(t)
	dir := seed(h)
	h.MoveProgramsTo("cellar/1")
	expect.NoError(t, os.Symlink("cellar/1", h.Path("bin")))
	h.Bin = h.Path("bin")
	old := h.Install().Status().Daemon

	expect.NoError(t, rig.Build(goosetest.Checkout(t), h.Path("cellar/2"), "-ldflags=-X gander/hookshim.Version=2.0"))
	h.Must("", "sh", "-c", "rm -r cellar/1 bin && ln -s cellar/2 bin")
	expect.Holds(t, h.Open("a", dir).Turn(reminder), hit)
	if now := h.Status().Daemon; now.Version != "2.0" || now.PID == old.PID {
		t.Errorf("the daemon was %+v and is %+v", old, now)
	}

	h.Gander("service", "stop")
	h.Must("", "rm", "bin")
	expect.Equal(t, h.Open("b", dir).Turn(reminder), "") // gone, and silent
	h.OnPath(h.Path("cellar/2"))
	expect.Holds(t, h.Open("c", dir).Turn(reminder), hit)
}

func TestAReleaseArchiveAndACloneBothDoTheMainJob(t *testing.T) {
	for name, fetch := range map[string]func(*testing.T, *rig.Goose, string){
		"clone": func(t *testing.T, g *rig.Goose, source string) { expect.NoError(t, rig.Build(source, g.Bin)) },
		"archive": func(t *testing.T, g *rig.Goose, source string) {
			need.Program(t, "goreleaser")
			// Only this machine's platform is built here.
			config := g.Read(filepath.Join(source, ".goreleaser.yaml"))
			g.Write("one.yaml", strings.NewReplacer("linux, darwin, windows", runtime.GOOS, "amd64, arm64", runtime.GOARCH).Replace(config))
			release := exec.Command("goreleaser", "release", "--snapshot", "--config", g.Path("one.yaml"))
			release.Dir = source
			if r := rig.Finish(release); r.Status != 0 {
				t.Fatal(r.Output())
			}
			g.Must(g.Bin, "sh", "-c", `tar xzf "$0"/dist/*.tar.gz`, source)
			expect.Holds(t, g.Gander("version"), "SNAPSHOT")
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := rig.New(t).Goose(rig.Goose152)
			if _, err := os.Stat(filepath.Join(goosetest.Checkout(t), ".git")); err != nil {
				need.Missing(t, "this is not a git checkout")
			}
			g.Git("", "-c", "safe.directory=*", "clone", "-q", "file://"+goosetest.Checkout(t), "source")
			g.Bin = g.Project("opt")
			fetch(t, g, g.Path("source"))
			expect.NoError(t, os.RemoveAll(g.Path("source")))
			expect.Holds(t, g.Gander("demo"), "cached the signing key", "told nothing")
			g.Gander("install")
			g.Solve("", "Why does the jwt refresh fail?", rig.Say("It cached the key in quokkaCache."))
			expect.Holds(t, g.Ask(rig.Wrapped, "", reminder).User(), hit)
		})
	}
}

func TestTheBuildYieldsExactlyTwoPrograms(t *testing.T) {
	entries, _ := os.ReadDir(rig.Programs(t))
	expect.Equal(t, fmt.Sprint(entries), "[- gander - gander-hook]")
}
