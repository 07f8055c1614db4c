package goosetest

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"gander/testdata/support/expect"
)

// Set is a labelled recall set: one person's history, and prompts to try on it.
type Set struct {
	Sessions []Line
	Prompts  []Line
}

// Line is a session or a prompt of a Set.
type Line struct {
	Session  string
	Project  string
	Time     int64
	Messages []Said

	Kind, Prompt string
	// Relevant lists the right sessions. If it is empty, silence is right.
	Relevant []string
}

// Said is one message of a Set's session.
type Said struct{ Role, Text string }

// ReadSet reads a set from a file of JSON lines.
func ReadSet(t testing.TB, path string) Set {
	t.Helper()
	file, err := os.Open(path)
	expect.NoError(t, err)
	defer func() { _ = file.Close() }()
	var set Set
	for decoder := json.NewDecoder(file); decoder.More(); {
		var line Line
		expect.NoError(t, decoder.Decode(&line))
		if line.Session != "" {
			set.Sessions = append(set.Sessions, line)
		} else {
			set.Prompts = append(set.Prompts, line)
		}
	}
	return set
}

// AddLine adds a Set's session.
func (s *Store) AddLine(line Line, dir string) {
	var messages []Message
	for _, m := range line.Messages {
		messages = append(messages, text(m.Role, m.Text, visible)...)
	}
	s.Add(Session{ID: line.Session, Dir: dir, Time: time.Unix(line.Time, 0)}, messages)
}
