package install

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"gander/daemon/userfile"
	"gander/hookshim"
)

const (
	pluginName = "gander"
	// pluginMark and hookMark tell gander's files from another plugin's.
	pluginMark = "Written by gander"
	hookMark   = "gander-hook"
	// hookTimeout is in seconds, and is well past the shim's own limit.
	hookTimeout = 5
)

type manifest struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
}

type hooksFile struct {
	Hooks map[string][]hookRule `json:"hooks"`
}

type hookRule struct {
	Hooks []hookAction `json:"hooks"`
}

type hookAction struct {
	Type      string `json:"type"`
	Command   string `json:"command"`
	Timeout   int    `json:"timeout"`
	OnFailure string `json:"on_failure,omitempty"`
}

func hookEvents() []string {
	return []string{
		hookshim.SessionStart, hookshim.UserPromptSubmit, hookshim.PreToolUse, hookshim.PostToolUse,
		hookshim.PostToolUseFailure, hookshim.Stop, hookshim.SessionEnd,
	}
}

func manifestText(name, does string) string {
	return userfile.JSON(manifest{name, "1.0.0", does + " " + pluginMark + "."})
}

func (w Wiring) pluginDir() string { return filepath.Join(w.Layout.Plugins, pluginName) }

func manifestPath(plugin string) string { return filepath.Join(plugin, "plugin.json") }

func hooksPath(plugin string) string { return filepath.Join(plugin, "hooks", "hooks.json") }

func (h shim) hooksText(failClosed bool) string {
	file := hooksFile{Hooks: map[string][]hookRule{}}
	for _, event := range hookEvents() {
		closed := failClosed && event == hookshim.PreToolUse
		file.Hooks[event] = commandHook(h.command(closed), closed)
	}
	return userfile.JSON(file)
}

func commandHook(command string, failClosed bool) []hookRule {
	action := hookAction{Type: "command", Command: command, Timeout: hookTimeout}
	if failClosed {
		action.OnFailure = "block"
	}
	return []hookRule{{[]hookAction{action}}}
}

// installedHooks reads the plugin's hooks.
func (w Wiring) installedHooks() (file hooksFile, err error) {
	data, err := os.ReadFile(hooksPath(w.pluginDir()))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	return file, err
}

// shim returns what an event's hook runs.
func (f hooksFile) shim(event string) (shim, bool) {
	rules := f.Hooks[event]
	if len(rules) == 0 || len(rules[0].Hooks) == 0 {
		return shim{}, false
	}
	return parseShim(rules[0].Hooks[0].Command), true
}

// UpdateHooks rewrites the commands of hooks that an earlier release installed.
// Everything else in the file stays, and so does a command that has been edited.
func (w Wiring) UpdateHooks() error {
	file, _ := w.installedHooks() // with none there is nothing to update
	encoded := func(command string) string { return strings.TrimSpace(userfile.JSON(command)) }
	return userfile.Edit(hooksPath(w.pluginDir()), func(now userfile.Content) (userfile.Content, error) {
		for _, event := range hookEvents() {
			h, _ := file.shim(event)
			for _, closed := range []bool{false, true} {
				now.Text = strings.ReplaceAll(now.Text, encoded(h.execCommand(closed)), encoded(h.command(closed)))
			}
		}
		return now, nil
	})
}

// letsACrashThrough reports whether a plugin's hooks hand the shim's exit status to goose.
func letsACrashThrough(plugin string) bool {
	content, _ := userfile.Read(hooksPath(plugin)) // goose cannot run one that cannot be read
	return strings.Contains(content.Text, ` exec \"$h\"`) || strings.Contains(content.Text, " exec "+hookMark)
}
