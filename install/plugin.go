package install

import (
	"encoding/json"
	"path/filepath"
	"strings"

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
	return jsonText(manifest{name, "1.0.0", does + " " + pluginMark + "."})
}

func (w Wiring) pluginDir() string { return filepath.Join(w.Layout.Plugins, pluginName) }

func manifestPath(plugin string) string { return filepath.Join(plugin, "plugin.json") }

func hooksPath(plugin string) string { return filepath.Join(plugin, "hooks", "hooks.json") }

func (w Wiring) hooksText(failClosed bool) string {
	file := hooksFile{Hooks: map[string][]hookRule{}}
	for _, event := range hookEvents() {
		closed := failClosed && event == hookshim.PreToolUse
		file.Hooks[event] = commandHook(w.hookCommand(closed), closed)
	}
	return jsonText(file)
}

func commandHook(command string, failClosed bool) []hookRule {
	action := hookAction{Type: "command", Command: command, Timeout: hookTimeout}
	if failClosed {
		action.Command, action.OnFailure = command+" "+hookshim.FailClosedFlag, "block"
	}
	return []hookRule{{[]hookAction{action}}}
}

// hookCommand falls back on PATH when the shim has moved. When it is gone
// the command is silent, unless it must fail closed. exec makes goose
// the shim's parent, and with one processor the Go runtime starts sooner.
func (w Wiring) hookCommand(failClosed bool) string {
	missing := "exit 0"
	if failClosed {
		missing = "exit 1"
	}
	command := "h=" + ShellQuote(filepath.ToSlash(w.Hook)) + `; [ -x "$h" ] || h=$(command -v gander-hook) || ` + missing + `; GOMAXPROCS=1 exec "$h"`
	for _, arg := range w.Env.Args() {
		command += " " + ShellQuote(arg)
	}
	return command
}

// hookProgram is the inverse of hookCommand, for the shim's path.
func hookProgram(command string) string {
	quoted, _, _ := strings.Cut(strings.TrimPrefix(command, "h='"), `'; [ -x`)
	return strings.ReplaceAll(quoted, `'\''`, "'")
}

// ShellQuote makes text one word for sh.
func ShellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func jsonText[T any](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // these are plain structs
	return out.String()
}
