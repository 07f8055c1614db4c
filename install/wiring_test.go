package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gander/daemon/gooseconf"
	"gander/hookshim"
	"gander/testdata/support/expect"
)

func newWiring(t *testing.T) (Wiring, string) {
	home := filepath.Join(t.TempDir(), "it's $é %a")
	env := hookshim.Env{"HOME=" + home}
	paths, _ := env.Paths()
	expect.NoError(t, os.MkdirAll(home, 0o700))
	return Wiring{env, paths, gooseconf.Locate(env), filepath.Join(home, "gander"), filepath.Join(home, "gander-hook")}, home
}

func write(t *testing.T, path, text string) {
	expect.NoError(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o644)))
}

func apply(plan *Plan, err error) error {
	if err != nil {
		return err
	}
	return plan.Apply()
}

func TestInstallThenUninstallGivesBackEveryByte(t *testing.T) {
	word := rapid.StringMatching(`[a-zé"':{}#, ]{0,12}`)
	section := rapid.Custom(func(t *rapid.T) string {
		indent := strings.Repeat(" ", rapid.IntRange(1, 6).Draw(t, "indent"))
		return rapid.SampledFrom([]string{"\n", "# " + word.Draw(t, "comment") + "\n", "KEY: " + strconv.Quote(word.Draw(t, "value")) + "\n", "extensions:\n", "extensions: {}\n",
			"extensions:\n" + indent + "developer: # mine\n" + indent + indent + "enabled: true\n", "slash_commands: []\n", "slash_commands:\n- command: a\n", "plugins: ~\n"}).Draw(t, "section")
	})
	expect.Property(t, 60, func(r *rapid.T) {
		w, home := newWiring(t)
		config := strings.Join(rapid.SliceOfNDistinct(section, 0, 5, func(s string) string { return s[:min(3, len(s))] }).Draw(r, "config"), "")
		if rapid.Bool().Draw(r, "no final newline") {
			config = strings.TrimSuffix(config, "\n")
		}
		if rapid.Bool().Draw(r, "saved on Windows") {
			config = "\ufeff" + strings.ReplaceAll(config, "\n", "\r\n")
		}
		for _, path := range []string{w.Layout.YAML(), w.Layout.Agents(), w.Layout.Hints()} {
			if rapid.IntRange(0, 3).Draw(r, "exists") > 0 {
				write(t, path, config)
			}
		}
		before := expect.Tree(t, home)
		if err := apply(w.Install()); err != nil {
			r.Fatal(err)
		}
		if again, err := w.Install(); err != nil || len(again.Changes) > 0 || !w.Installed() {
			r.Fatalf("a second install would change %v, %v", again, err)
		}
		if err := apply(w.Uninstall(false)); err != nil || expect.Tree(t, home) != before {
			r.Fatalf("%v\nbefore:\n%s\nafter:\n%s", err, before, expect.Tree(t, home))
		}
	})
}

func TestWhatIsNotOursStopsTheInstallUntouched(t *testing.T) {
	for file, c := range map[string][2]string{
		"invalid": {"a: [\n", "line"}, "extension": {"extensions:\n  gander:\n    cmd: mine\n", "not gander's"},
		"command": {"slash_commands:\n- command: gander\n  recipe_path: /mine.yaml\n", "not gander's"}, "skill": {"my own skill", "did not write"},
	} {
		w, home := newWiring(t)
		if file == "skill" {
			write(t, w.skillPath(), c[0])
		} else {
			write(t, w.Layout.YAML(), c[0])
		}
		before := expect.Tree(t, home)
		expect.Holds(t, fmt.Sprint(apply(w.Install())), c[1], "Nothing was changed")
		expect.NoError(t, apply(w.Uninstall(false)))
		expect.Equal(t, expect.Tree(t, home), before)
	}
}

func TestAMovedProgramIsRewiredAndStaysSwitchedOff(t *testing.T) {
	w, _ := newWiring(t)
	expect.NoError(t, apply(w.Install()))
	data, _ := os.ReadFile(w.Layout.YAML())
	write(t, w.Layout.YAML(), strings.Replace(string(data), "enabled: true", "enabled: false", 1))
	w.Program += "2"
	expect.NoError(t, apply(w.Install()))
	config, err := w.Layout.Load()
	expect.NoError(t, err)
	expect.Equal(t, config.Extensions["gander"].Command, w.Program)
	expect.Equal(t, config.Extensions["gander"].Off(), true)
}

// A text that changes keeps its old digest, or an upgrade would take it for the user's.
func TestTodaysSkillAndRecipeAreAmongThoseShipped(t *testing.T) {
	for _, a := range (Wiring{}).assets() {
		expect.Holds(t, strings.Join(shipped, " "), digest(a.text))
	}
}
