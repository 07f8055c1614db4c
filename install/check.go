package install

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/gooseconf"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/hookshim/guard"
	"gander/recall/project"
)

// Finding is one way in which recall can fail without a sound.
type Finding struct {
	Check   string `json:"check"`
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

// firstWithHooks is the minor version of goose 1 that brought plugin hooks.
const firstWithHooks = 34

const reinstall = "run `gander install`"

// CheckGoose runs the goose at path to see whether it has hooks.
func CheckGoose(path string) []Finding {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, path, "--version").Output()
	version := regexp.MustCompile(`(\d+)\.(\d+)\.\d+`).FindStringSubmatch(string(out))
	if err != nil || version == nil {
		return []Finding{{"goose", fmt.Sprintf("`%s --version` gives no version", path), "install goose again"}}
	}
	major, _ := strconv.Atoi(version[1])
	minor, _ := strconv.Atoi(version[2])
	if major < 1 || major == 1 && minor < firstWithHooks {
		return []Finding{{"goose", fmt.Sprintf("goose %s is too old for hooks, which came in 1.%d", version[0], firstWithHooks), "run `goose update`"}}
	}
	return nil
}

// Check looks at the wiring as a goose started in dir would meet it.
func (w Wiring) Check(dir string) []Finding {
	var findings []Finding
	if advice := shAdvice(); advice != "" {
		findings = append(findings, Finding{"sh", "there is no sh on PATH, and goose runs every hook through it", advice})
	}
	config, err := w.Layout.Load()
	if err != nil {
		findings = append(findings, Finding{"config", "goose cannot read " + err.Error(), "correct that line"})
	}
	findings = append(findings, w.checkHooks()...)
	if server, wired := config.Extensions[pluginName]; wired {
		if _, err := exec.LookPath(server.Command); err != nil {
			findings = append(findings, Finding{"mcp", "the MCP server is " + server.Command + ", which is gone or cannot be run", reinstall})
		}
	} else if info, err := os.Stat(w.Layout.YAML()); err == nil && userfile.Rewritable(info) != nil {
		findings = append(findings, Finding{"mcp", fmt.Sprintf("%s has no MCP entry, and is left untouched: %v", w.Layout.YAML(), userfile.Rewritable(info)), "make it a plain, writable file, and " + reinstall})
	}
	if err := delivery.HintsProblem(w.Layout.Hints()); err != nil {
		findings = append(findings, Finding{"hints", fmt.Sprintf("%s is not cleared of old recall: %v", w.Layout.Hints(), err), "correct that, or remove the old recall yourself"})
	}
	rules, err := guard.Load(w.Paths.Guards())
	for _, rule := range rules.Rules {
		err = errors.Join(err, rule.Check())
	}
	if err != nil {
		findings = append(findings, Finding{"guard", err.Error(), "correct " + w.Paths.Guards()})
	}
	const crashRefuses = " is from an earlier gander: if the hook crashes, goose refuses the tool"
	if letsACrashThrough(w.pluginDir()) {
		findings = append(findings, Finding{"hook", hooksPath(w.pluginDir()) + crashRefuses, reinstall})
	}
	if letsACrashThrough(teamDir(dir)) {
		findings = append(findings, Finding{"hook", hooksPath(teamDir(dir)) + crashRefuses, "run `gander install --project .`, and commit the change"})
	}
	if team, _ := guard.Load(guard.Committed(dir)); config.CodeMode() && len(rules.Rules)+len(team.Rules) > 0 {
		findings = append(findings, Finding{
			"guard", "Code Mode is on, and in its scripts guard rules see only the commands and paths that are written out, not those that a script builds",
			"switch the code_execution extension off with `goose configure` where a rule must hold",
		})
	}
	for _, place := range w.disabledIn(pluginName, config, dir) {
		findings = append(findings, Finding{"plugin", "the plugin is disabled in " + place, "enable it there"})
	}
	local := filepath.Join(dir, ".agents", "plugins", pluginName)
	if _, err := os.Stat(local); err == nil && !hookshim.SameFile(local, w.pluginDir()) {
		findings = append(findings, Finding{"plugin", local + " hides gander's plugin in this folder", "rename or remove it"})
	}
	deja := filepath.Join(w.Layout.Plugins, "deja")
	if _, err := os.Stat(deja); err == nil && len(w.disabledIn("deja", config, dir)) == 0 {
		findings = append(findings, Finding{"deja", "deja's plugin also writes to goose's AGENTS.md and MOIM file", "uninstall deja from goose, or remove " + deja})
	}
	return findings
}

func (w Wiring) checkHooks() []Finding {
	path := hooksPath(w.pluginDir())
	file, err := w.installedHooks()
	if _, noManifest := os.Stat(manifestPath(w.pluginDir())); errors.Is(err, fs.ErrNotExist) || noManifest != nil {
		return []Finding{{"plugin", "the plugin is not installed in " + w.pluginDir(), reinstall}}
	}
	if err != nil {
		return []Finding{{"hook", fmt.Sprintf("%s is not valid JSON, or cannot be read: %v", path, err), "remove it, and " + reinstall}}
	}
	for _, event := range hookEvents() {
		hook, found := file.shim(event)
		if !found {
			return []Finding{{"hook", path + " has no " + event + " hook", reinstall}}
		}
		if _, err := exec.LookPath(hook.program); err != nil {
			return []Finding{{"hook", "the hooks run " + hook.program + ", which is gone or cannot be run", reinstall}}
		}
		if paths, _ := hook.env.Paths(); paths != w.Paths {
			return []Finding{{"hook", "the hooks use another gander folder than this shell does, " + paths.Data, "set the same variables as at install, or " + reinstall}}
		}
	}
	return nil
}

// disabledIn lists the files that switch a plugin off.
func (w Wiring) disabledIn(name string, config gooseconf.Config, dir string) []string {
	var places []string
	for path, entry := range config.Plugins {
		if entry.Off() && project.Same(project.Real(path), project.Real(filepath.Join(w.Layout.Plugins, name))) {
			places = append(places, w.Layout.YAML()+", under plugins")
		}
	}
	local := filepath.Join(dir, ".config", "goose")
	for _, path := range slices.Compact([]string{w.Layout.Settings, filepath.Join(local, "settings.json"), filepath.Join(local, "settings.local.json")}) {
		var settings struct {
			Disabled []string `json:"disabledPlugins"`
		}
		content, _ := userfile.Read(path) // goose ignores one that it cannot read
		if json.Unmarshal([]byte(content.Text), &settings) == nil && slices.Contains(settings.Disabled, name) {
			places = append(places, path+", under disabledPlugins")
		}
	}
	return places
}
