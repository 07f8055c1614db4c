// Package agents reads what Claude Code, Codex, opencode and Gemini CLI leave on disk.
//
// Each is one session.Source, which yields nothing until it is turned on. Three of them
// append lines of JSON to files, and differ only in their dialect. opencode has a database.
package agents

import (
	"cmp"
	"os"
	"path/filepath"

	"gander/recall/internal/session"
)

// Source is one agent's history.
type Source interface {
	session.Source
	session.Expiring
	// Turn has it read, or not.
	Turn(on bool)
	On() bool
	// Stale reports whether a List might find more than the last did.
	Stale() bool
	// Unreadable lists the files in which the last List found no session, though they seem to hold one.
	Unreadable() []string
	// File is where a session is, or "".
	File(id string) string
}

// Folder is where an agent keeps its history, given the variables that move it.
func Folder(agent string, getenv func(string) string) string {
	home := getenv("HOME")
	switch agent {
	case session.ClaudeCode:
		return cmp.Or(getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	case session.Codex:
		return cmp.Or(getenv("CODEX_HOME"), filepath.Join(home, ".codex"))
	case session.GeminiCLI:
		return filepath.Join(cmp.Or(getenv("GEMINI_CLI_HOME"), home), ".gemini")
	}
	return filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "opencode")
}

// New returns an agent's source, turned off.
func New(agent string, getenv func(string) string) Source {
	folder := Folder(agent, getenv)
	switch agent {
	case session.ClaudeCode:
		return newFiles(agent, folder, claude{folder})
	case session.Codex:
		return newFiles(agent, folder, &codex{home: folder})
	case session.GeminiCLI:
		return newFiles(agent, folder, gemini{folder, filepath.Join(getenv("HOME"), ".cache", ".gemini")})
	}
	return newOpencode(folder, getenv("OPENCODE_DB"))
}

// Found reports whether an agent has left any history. It opens no transcript.
func Found(agent string, getenv func(string) string) bool {
	switch source := New(agent, getenv).(type) {
	case *files:
		found := false
		_ = source.walk(func(string) {}, func(string, os.DirEntry) { found = true }) // what cannot be listed is not found
		return found
	case *opencode:
		return len(source.databases())+len(source.sessionFiles()) > 0
	}
	return false
}
