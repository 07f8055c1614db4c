// Package goosetest writes goose stores for tests and benchmarks, in the
// shapes that goose itself writes. A test in service/e2e holds each operation
// to a real goose.
package goosetest

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gander/recall/history"
	"gander/testdata/support/expect"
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
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	db, err := sql.Open("sqlite", history.DSN(path, "_pragma=busy_timeout(5000)&_pragma=synchronous(OFF)"))
	expect.NoError(t, err)
	db.SetMaxOpenConns(1)
	s := &Store{Path: path, DB: db, t: t}
	t.Cleanup(s.Close)
	s.Exec(schema)
	return s
}

// Close closes the store, as goose does when it exits.
func (s *Store) Close() { expect.NoError(s.t, s.DB.Close()) }

// Exec runs a statement.
func (s *Store) Exec(statement string, args ...any) {
	s.t.Helper()
	_, err := s.DB.Exec(statement, args...)
	expect.NoError(s.t, err)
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
func (s *Store) Clear(id string) {
	s.Exec(`SAVEPOINT clearing; DELETE FROM messages WHERE session_id = ?`, id)
	s.Append(id, text("user", "/clear", forTheUser), text("assistant", "Conversation cleared", forTheUser))
	s.Exec(`RELEASE clearing`)
}

// Switch does what Desktop's folder switcher does.
func (s *Store) Switch(id, dir string) {
	s.Exec(`UPDATE sessions SET working_dir = ?, updated_at = datetime() WHERE id = ?`, dir, id)
}

// Delete deletes a session.
func (s *Store) Delete(id string) {
	s.Exec(`BEGIN; DELETE FROM messages WHERE session_id = ?1; DELETE FROM sessions WHERE id = ?1; COMMIT`, id)
}

const outOfContext = `json_set(metadata_json, '$.agentVisible', json('false'))`

func summary() []Message {
	return append(Hidden("a summary"), text("assistant", "Your context was compacted.", forTheModel)...)
}

// Compact does what /compact does in goose's old loop.
func (s *Store) Compact(id string) {
	s.Exec(`BEGIN;
		CREATE TEMP TABLE old AS SELECT * FROM messages WHERE session_id = ?1 ORDER BY id;
		DELETE FROM messages WHERE session_id = ?1;
		INSERT INTO messages SELECT NULL, message_id, session_id, role, content_json, created_timestamp, `+outOfContext+` FROM old;
		DROP TABLE old; COMMIT`, id)
	s.Append(id, summary(), text("user", "/compact", forTheUser), text("assistant", "Compaction complete", forTheUser))
}

// CompactInPlace does what /compact does in goose's state machine.
func (s *Store) CompactInPlace(id string) {
	s.Exec(`UPDATE messages SET metadata_json = `+outOfContext+` WHERE session_id = ?`, id)
	s.Append(id, text("user", "/compact", forTheUser), summary(), text("assistant", "Compaction complete", forTheUser))
}

// Connect opens any SQLite file as it is, until the test ends.
func Connect(t testing.TB, path string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	expect.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}
