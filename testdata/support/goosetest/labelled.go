package goosetest

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/testdata/support/expect"
)

// Set is a labelled recall set: one person's history, and prompts to try on it.
type Set struct {
	// Lines are in order. A prompt sees only the sessions before it.
	Lines []Line
}

// Line is a session or a prompt of a Set.
type Line struct {
	Session  string
	Project  string
	Time     int64
	Messages []Said

	Kind, Prompt string
	// Relevant lists the right sessions, and Related others that changed one of
	// Files, which the prompt's real solution changed. With neither, silence is right.
	Relevant, Related, Files []string
}

// Said is one message of a Set's session, or one tool call with its result.
type Said struct {
	Role, Text string

	Tool, Command, Path, After, Content, Output string
	Exit                                        int
}

// Sessions lists the set's sessions.
func (s Set) Sessions() []Line {
	return slices.DeleteFunc(slices.Clone(s.Lines), func(l Line) bool { return l.Session == "" })
}

// Prompts lists the set's prompts.
func (s Set) Prompts() []Line {
	return slices.DeleteFunc(slices.Clone(s.Lines), func(l Line) bool { return l.Session != "" })
}

// OnSubject reports whether a session bears on a prompt.
func (l Line) OnSubject(id string) bool {
	return slices.Contains(l.Relevant, id) || slices.Contains(l.Related, id)
}

// NewSubject reports whether no session bears on a prompt.
func (l Line) NewSubject() bool { return len(l.Relevant)+len(l.Related) == 0 }

// ReadSet reads a set from a file of JSON lines, which may be gzipped.
func ReadSet(t testing.TB, path string) Set {
	t.Helper()
	file, err := os.Open(path)
	expect.NoError(t, err)
	defer func() { _ = file.Close() }()
	var lines io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		lines, err = gzip.NewReader(file)
		expect.NoError(t, err)
	}
	var set Set
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var line Line
		expect.NoError(t, decoder.Decode(&line))
		set.Lines = append(set.Lines, line)
	}
	return set
}

// AddLine adds a Set's session, and none of its labels.
func (s *Store) AddLine(line Line, dir string) {
	var messages [][]Message
	for _, m := range line.Messages {
		messages = append(messages, m.rows())
	}
	s.Add(Session{ID: line.Session, Dir: dir, Time: time.Unix(line.Time, 0)}, messages...)
}

func (m Said) rows() []Message {
	result := fmt.Sprintf(`{"content":[{"type":"text","text":%s}],"isError":%t}`, JSON(m.Output), m.Exit != 0)
	switch m.Tool {
	case "shell":
		return Shell(m.Command, m.Output, m.Exit)
	case "edit":
		return Tool(m.Tool, `{"path":`+JSON(m.Path)+`,"before":"old","after":`+JSON(m.After)+`}`, result)
	case "write":
		return Tool(m.Tool, `{"path":`+JSON(m.Path)+`,"content":`+JSON(m.Content)+`}`, result)
	}
	return text(m.Role, m.Text, visible)
}
