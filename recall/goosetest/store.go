// Package goosetest writes goose stores for tests and benchmarks, in the
// shapes that goose itself writes.
package goosetest

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gander/recall/history"
)

const schema = `
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS schema_version (version INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS sessions (
	id TEXT PRIMARY KEY, name TEXT NOT NULL DEFAULT '', description TEXT NOT NULL DEFAULT '',
	session_type TEXT NOT NULL DEFAULT 'user', working_dir TEXT NOT NULL, created_at TIMESTAMP, updated_at TIMESTAMP,
	extension_data TEXT DEFAULT '{}', model_config_json TEXT, archived_at TIMESTAMP, parent_session_id TEXT);
CREATE TABLE IF NOT EXISTS messages (
	id INTEGER PRIMARY KEY AUTOINCREMENT, message_id TEXT, session_id TEXT NOT NULL, role TEXT NOT NULL,
	content_json TEXT NOT NULL, created_timestamp INTEGER NOT NULL, metadata_json TEXT);
CREATE INDEX IF NOT EXISTS idx_messages_session ON messages(session_id);
CREATE INDEX IF NOT EXISTS idx_sessions_updated ON sessions(updated_at DESC);`

// Store is a sessions.db, open for writing.
type Store struct {
	Path string
	DB   *sql.DB
	t    testing.TB
}

// Open opens a store, creating it if need be, until the test ends.
func Open(t testing.TB, path string) *Store {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	db, err := sql.Open("sqlite", history.DSN(path, "_pragma=busy_timeout(5000)&_pragma=synchronous(OFF)"))
	Must(t, err)
	db.SetMaxOpenConns(1)
	s := &Store{Path: path, DB: db, t: t}
	t.Cleanup(s.Close)
	s.Exec(schema)
	return s
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Close closes the store, as goose does when it exits.
func (s *Store) Close() { Must(s.t, s.DB.Close()) }

// Exec runs a statement.
func (s *Store) Exec(statement string, args ...any) {
	s.t.Helper()
	_, err := s.DB.Exec(statement, args...)
	Must(s.t, err)
}

// Session is a session to add. The zero Time is now.
type Session struct {
	ID, Dir, Name, Type string
	Time                time.Time
}

// Add adds a session and its messages.
func (s *Store) Add(session Session, messages ...[]Message) {
	s.t.Helper()
	if session.Time.IsZero() {
		session.Time = time.Now()
	}
	at := session.Time.UTC().Format(time.DateTime)
	s.Exec(`SAVEPOINT adding`)
	s.Exec(`INSERT INTO sessions (id, name, session_type, working_dir, created_at, updated_at) VALUES (?, ?, coalesce(nullif(?, ''), 'user'), ?, ?, ?)`,
		session.ID, session.Name, session.Type, session.Dir, at, at)
	s.AppendAt(session.ID, session.Time, messages...)
	s.Exec(`RELEASE adding`)
}

// Append adds messages to a session now.
func (s *Store) Append(id string, messages ...[]Message) { s.AppendAt(id, time.Now(), messages...) }

// AppendAt adds messages that carry the given time.
func (s *Store) AppendAt(id string, at time.Time, messages ...[]Message) {
	s.t.Helper()
	s.Exec(`SAVEPOINT appending`)
	for _, group := range messages {
		for _, m := range group {
			s.Exec(`INSERT INTO messages (message_id, session_id, role, content_json, created_timestamp, metadata_json) VALUES (?, ?, ?, ?, ?, ?)`,
				newID("msg"), id, m.Role, m.Content, at.Unix(), m.Metadata)
		}
	}
	s.Exec(`UPDATE sessions SET updated_at = ? WHERE id = ?`, at.UTC().Format(time.DateTime), id)
	s.Exec(`RELEASE appending`)
}

// Clear does what /clear does.
func (s *Store) Clear(id string) { s.Exec(`DELETE FROM messages WHERE session_id = ?`, id) }

// Delete deletes a session.
func (s *Store) Delete(id string) {
	s.Exec(`BEGIN; DELETE FROM messages WHERE session_id = ?1; DELETE FROM sessions WHERE id = ?1; COMMIT`, id)
}

// Compact does what /compact does.
func (s *Store) Compact(id string) {
	s.Exec(`BEGIN;
		CREATE TEMP TABLE old AS SELECT * FROM messages WHERE session_id = ?1 ORDER BY id;
		DELETE FROM messages WHERE session_id = ?1;
		INSERT INTO messages SELECT NULL, message_id, session_id, role, content_json, created_timestamp,
			json_set(metadata_json, '$.agentVisible', json('false')) FROM old;
		DROP TABLE old; COMMIT`, id)
	s.Append(id, Hidden("a summary"))
}

// Message is one row.
type Message struct{ Role, Content, Metadata string }

const visible = `{"userVisible":true,"agentVisible":true}`

var serial atomic.Int64

func newID(prefix string) string { return fmt.Sprintf("%s_%d_%d", prefix, os.Getpid(), serial.Add(1)) }

// JSON quotes a string as goose does.
func JSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSpace(out.String())
}

func text(role, text, metadata string) []Message {
	return []Message{{role, `[{"type":"text","text":` + JSON(text) + `}]`, metadata}}
}

// User is a prompt.
func User(said string) []Message { return text("user", said, visible) }

// Assistant is an answer.
func Assistant(said string) []Message { return text("assistant", said, visible) }

// QA is a prompt and its answer.
func QA(question, answer string) []Message { return append(User(question), Assistant(answer)...) }

// Hidden is a row that the user never saw.
func Hidden(said string) []Message {
	return text("user", said, `{"userVisible":false,"agentVisible":true}`)
}

// TurnContext is the row that goose stores once it has read both files.
func TurnContext() []Message {
	return text("user", "<turn-context></turn-context>", `{"userVisible":false,"agentVisible":true,"turnContext":true}`)
}

// Raw is a visible row with any content.
func Raw(role, content string) []Message { return []Message{{role, content, visible}} }

// Tool is a call and its result. arguments and value are JSON.
func Tool(name, arguments, value string) []Message {
	id := newID("call")
	return []Message{
		{"assistant", `[{"type":"toolRequest","id":"` + id + `","toolCall":{"status":"success","value":{"name":"` + name + `","arguments":` + arguments + `}},"_meta":{"goose_extension":"developer"}}]`, visible},
		{"user", `[{"type":"toolResponse","id":"` + id + `","toolResult":{"status":"success","value":` + value + `}}]`, visible},
	}
}

// Shell is a command and its result.
func Shell(command, output string, exit int) []Message {
	shown := output
	if exit != 0 {
		shown += fmt.Sprintf("\n\nCommand exited with code %d", exit)
	}
	return Tool("shell", `{"command":`+JSON(command)+`}`, fmt.Sprintf(
		`{"resultType":"complete","content":[{"type":"text","text":%s,"annotations":{"priority":0.0}}],"structuredContent":{"stdout":%s,"stderr":"","exit_code":%d},"isError":%t}`,
		JSON(shown), JSON(output), exit, exit != 0))
}

// Edit is a change to a file.
func Edit(path, after string) []Message {
	return Tool("edit", `{"path":`+JSON(path)+`,"before":"old","after":`+JSON(after)+`}`, `{"content":[{"type":"text","text":"Edited"}],"isError":false}`)
}

// Shared returns a path in the public data beside the checkout, or in
// GANDER_TEST_SHARED. Without it the test is skipped, or fails under CI.
func Shared(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("GANDER_TEST_SHARED")
	if dir == "" {
		dir = filepath.Join(Checkout(t), "..", "shared")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		Unavailable(t, "the public test data is missing: %v", err)
	}
	return path
}

// Unavailable skips a test for want of something, or fails it under CI.
func Unavailable(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Checkout is the folder that holds go.mod.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}
