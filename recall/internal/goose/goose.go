// Package goose reads goose's history. It has two sources: a Database, which is
// a sessions.db, and a Folder of the files that goose wrote before 1.10.
//
// A Database also says what a session that is running now has stored.
package goose

import (
	"strings"

	"gander/recall/internal/session"
)

// The values of goose's origins.
const (
	Agent          = "goose"
	DatabaseFormat = "database"
	LegacyFormat   = "legacy"
)

// turnContexts are what goose puts beside a prompt, which some clients keep in it.
var turnContexts = []session.Wrapper{
	{Open: "<turn-context>\n<current-time>", Close: "</turn-context>"},
	{Open: "<info-msg>\n", Close: "</info-msg>"},
	shellHistory,
}

// shellHistory is what `goose term` puts before a prompt: commands that were typed in any folder.
var shellHistory = session.Wrapper{Open: "<shell_history>\n", Close: "</shell_history>"}

// WithoutShellHistory returns a prompt as the person typed it.
func WithoutShellHistory(prompt string) string { return shellHistory.Remove(prompt) }

func recorder(s *session.Session) session.Recorder {
	return session.Recorder{Session: s, Injected: turnContexts}
}

// CleanCommand returns a command as its entry would hold it.
func CleanCommand(command string) string {
	r := recorder(&session.Session{})
	r.Command(0, "", command)
	return r.Entries[0].Text
}

// IsHousekeeping reports whether a prompt is a command that goose answers
// itself. It then reads neither of its files, and fires no Stop.
func IsHousekeeping(command string) bool {
	return command == "/compact" || command == "/summarize" || command == "/clear"
}

// AsksGoose reports whether a prompt asks for one of goose's own reports. A goose
// that has the report asks no model, and fires no Stop.
func AsksGoose(prompt string) bool {
	switch command, rest, _ := strings.Cut(strings.TrimSpace(prompt), " "); command {
	case "/status", "/skills", "/prompts":
		return true
	case "/goal": // with a goal, it sets the model to work
		return rest == "" || rest == "off"
	}
	return false
}
