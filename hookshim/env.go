package hookshim

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Env holds the variables that decide where goose and gander keep their files,
// as NAME=value. install passes it to the hook, the MCP server and the service
// as arguments, so that all three agree however goose was started.
type Env []string

// EnvFlag is the argument that carries one variable of an Env.
const EnvFlag = "--env="

// ProcessEnv takes the path variables from this process's environment.
func ProcessEnv() Env {
	var env Env
	add := func(name, value string) {
		if filepath.IsAbs(value) {
			env = append(env, name+"="+filepath.Clean(value))
		}
	}
	home, _ := os.UserHomeDir() // Env.Paths reports a missing home
	add("HOME", home)

	// goose and the XDG specification both ignore a relative path.
	system := []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "GOOSE_PATH_ROOT"}
	if runtime.GOOS == "windows" {
		system = []string{"APPDATA", "LOCALAPPDATA", "GOOSE_PATH_ROOT"}
	}
	for _, name := range system {
		add(name, os.Getenv(name))
	}
	for _, name := range append([]string{"GANDER_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"}, historyOverrides()...) {
		if value := os.Getenv(name); value != "" {
			abs, _ := filepath.Abs(ExpandHome(value, home)) // add drops an unresolved path
			add(name, abs)
		}
	}
	if name := os.Getenv("OPENCODE_DB"); name != "" { // which may be relative to opencode's folder
		env = append(env, "OPENCODE_DB="+name)
	}
	return env
}

// OfAgents returns the variables that move other agents' history.
func (e Env) OfAgents() Env {
	return slices.DeleteFunc(slices.Clone(e), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return !slices.Contains([]string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "OPENCODE_DB"}, name)
	})
}

func historyOverrides() []string {
	return []string{"GANDER_GOOSE_ROOT", "GANDER_GOOSE_DB", "DEJA_GOOSE_ROOT", "DEJA_GOOSE_DB"}
}

// Get returns a variable's value, or "".
func (e Env) Get(name string) string {
	for _, pair := range e {
		if n, value, _ := strings.Cut(pair, "="); n == name {
			return value
		}
	}
	return ""
}

// Overrides returns the variables that point gander at another history.
func (e Env) Overrides() Env {
	return slices.DeleteFunc(slices.Clone(e), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return !slices.Contains(historyOverrides(), name)
	})
}

// Args spells the variables as command-line arguments.
func (e Env) Args() []string {
	args := make([]string, len(e))
	for i, pair := range e {
		args[i] = EnvFlag + pair
	}
	return args
}

// ExpandHome replaces a leading ~ with home, as goose does.
func ExpandHome(path, home string) string {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, "~"+string(filepath.Separator)) {
		return filepath.Join(home, path[1:])
	}
	return path
}
