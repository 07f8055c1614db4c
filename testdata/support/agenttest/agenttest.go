// Package agenttest writes small histories in the formats of Claude Code, Codex, Gemini CLI
// and opencode.
package agenttest

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite" // the driver

	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// Session is one of an agent's, which is added to a record at a time.
type Session struct {
	// ID is the agent's own, and Path the file's.
	ID, Path string
	// Dir and Time are those of the next record.
	Dir  string
	Time time.Time

	t      testing.TB
	agent  string
	serial int
	// parents is, for each prompt that stands, the record before it.
	parents []int
	last    int
	db      *sql.DB
}

// Start begins a session in a home.
func Start(t testing.TB, agent, home, id, dir string, at time.Time) *Session {
	s := &Session{ID: id, Dir: dir, Time: at, t: t, agent: agent}
	switch agent {
	case "claude-code":
		s.Path = filepath.Join(home, ".claude", "projects", "-"+filepath.Base(dir), id+".jsonl")
		s.Append(`{"type":"mode","mode":"normal","sessionId":"` + id + `"}` + "\n")
	case "codex":
		s.Path = filepath.Join(home, ".codex", "sessions", at.Format("2006/01/02"), "rollout-"+at.Format("2006-01-02T15-04-05-")+id+".jsonl")
		s.line(`{"timestamp":%s,"type":"session_meta","payload":{"id":%s,"timestamp":%[1]s,"cwd":%[3]s,"source":"cli","history_mode":"paginated"}}`, s.now(), id, dir)
	case "gemini-cli":
		folder := filepath.Join(home, ".gemini", "tmp", filepath.Base(dir))
		expect.NoError(t, os.MkdirAll(folder, 0o700))
		expect.NoError(t, os.WriteFile(filepath.Join(folder, ".project_root"), []byte(dir), 0o600))
		s.Path = filepath.Join(folder, "chats", "session-"+id+".jsonl")
		s.line(`{"sessionId":%s,"startTime":%s,"kind":"main"}`, id, s.now())
	default:
		s.Path = filepath.Join(home, ".local", "share", "opencode", "opencode.db")
		s.open()
	}
	return s
}

func (s *Session) open() {
	expect.NoError(s.t, os.MkdirAll(filepath.Dir(s.Path), 0o700))
	var err error
	s.db, err = sql.Open("sqlite", s.Path)
	expect.NoError(s.t, err)
	s.t.Cleanup(func() { _ = s.db.Close() })
	s.Exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
		CREATE TABLE IF NOT EXISTS credential (value);
		CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, parent_id, directory, title, time_created, time_updated, time_archived, revert);
		CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, time_updated, data);
		CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, session_id, time_created, time_updated, data)`)
	s.Exec(`INSERT INTO session VALUES (?, NULL, ?, 'New session - now', ?3, ?3, NULL, NULL)`, s.ID, s.Dir, s.Time.UnixMilli())
}

// Exec runs a statement in opencode's database.
func (s *Session) Exec(statement string, args ...any) {
	s.t.Helper()
	_, err := s.db.Exec(statement, args...)
	expect.NoError(s.t, err)
}

// Append adds some bytes to the file.
func (s *Session) Append(text string) *Session {
	expect.NoError(s.t, os.MkdirAll(filepath.Dir(s.Path), 0o700))
	file, err := os.OpenFile(s.Path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	expect.NoError(s.t, err)
	_, err = file.WriteString(text)
	expect.NoError(s.t, err)
	expect.NoError(s.t, file.Close())
	return s
}

// written is JSON already.
type written string

func format(pattern string, values ...any) written {
	for i, value := range values {
		if text, ok := value.(string); ok {
			values[i] = goosetest.JSON(text)
		}
	}
	return written(fmt.Sprintf(pattern, values...))
}

func (s *Session) line(pattern string, values ...any) {
	s.Append(string(format(pattern, values...)) + "\n")
}
func (s *Session) now() string { return s.Time.UTC().Format("2006-01-02T15:04:05.000Z") }

func (s *Session) idOf(serial int) string { return fmt.Sprintf("%s-%06d", s.ID, serial) }

// next moves on to another record.
func (s *Session) next() (id, parent string) {
	parent = s.idOf(s.last)
	s.serial++
	s.last, s.Time = s.serial, s.Time.Add(time.Second)
	return s.idOf(s.serial), parent
}

func (s *Session) claude(role string, content written) {
	id, parent := s.next()
	s.line(`{"parentUuid":%s,"type":%s,"message":{"role":%[2]s,"content":%[3]s},"uuid":%s,"timestamp":%s,"cwd":%s,"sessionId":%s}`, parent, role, content, id, s.now(), s.Dir, s.ID)
}

func (s *Session) codex(item written) {
	id, _ := s.next()
	s.line(`{"timestamp":%s,"type":"event_msg","payload":{"type":"item_completed","item":{"id":%s,%s}}}`, s.now(), id, item)
}

// gemini writes a message once for each of its states.
func (s *Session) gemini(states ...written) {
	id, _ := s.next()
	for _, state := range states {
		s.line(`{"id":%s,"timestamp":%s,%s}`, id, s.now(), state)
	}
}

func (s *Session) opencode(role string, part written) {
	id, _ := s.next()
	s.Exec(`INSERT INTO message VALUES (?, ?, ?3, ?3, ?)`, id, s.ID, s.Time.UnixMilli(), `{"role":"`+role+`"}`)
	s.Exec(`INSERT INTO part VALUES (?1, ?1, ?, ?3, ?3, ?)`, id, s.ID, s.Time.UnixMilli(), string(part))
}

// Ask adds a prompt.
func (s *Session) Ask(text string) *Session {
	if s.agent == "claude-code" && s.serial == 0 {
		s.line(`{"type":"attachment","uuid":%s}`, s.idOf(0))
	}
	s.parents = append(s.parents, s.last)
	if s.agent != "claude-code" {
		s.parents[len(s.parents)-1] = s.serial
	}
	switch s.agent {
	case "claude-code":
		s.claude("user", format("%s", text))
	case "codex":
		s.codex(format(`"type":"UserMessage","content":[{"type":"text","text":%s}]`, text))
	case "gemini-cli":
		s.gemini(format(`"type":"user","content":[{"text":%s}]`, text))
	default:
		s.opencode("user", format(`{"type":"text","text":%s}`, text))
	}
	return s
}

// Say adds an answer.
func (s *Session) Say(text string) *Session {
	switch s.agent {
	case "claude-code":
		s.claude("assistant", format(`[{"type":"text","text":%s}]`, text))
	case "codex":
		s.codex(format(`"type":"AgentMessage","content":[{"type":"Text","text":%s}]`, text))
	case "gemini-cli":
		s.gemini(format(`"type":"gemini","content":%s`, text))
	default:
		s.opencode("assistant", format(`{"type":"text","text":%s}`, text))
	}
	return s
}

// Run adds a command and its result.
func (s *Session) Run(command, output string, exit int) *Session {
	call := fmt.Sprint("call", s.serial)
	switch s.agent {
	case "claude-code":
		if exit != 0 {
			output = fmt.Sprintf("Exit code %d\n%s", exit, output)
		}
		s.claude("assistant", format(`[{"type":"tool_use","id":%s,"name":"Bash","input":{"command":%s}}]`, call, command))
		s.claude("user", format(`[{"type":"tool_result","tool_use_id":%s,"content":%s,"is_error":%t}]`, call, output, exit != 0))
	case "codex":
		s.codex(format(`"type":"CommandExecution","command":["/bin/bash","-lc",%s],"aggregated_output":%s,"exit_code":%d`, command, output, exit))
	case "gemini-cli":
		if exit != 0 {
			output += fmt.Sprint("\nExit Code: ", exit)
		}
		begun := format(`"type":"gemini","content":"","toolCalls":[{"id":%s,"name":"run_shell_command","args":{"command":%s},"status":`, call, command)
		s.gemini(`"type":"gemini","content":""`, begun+`"scheduled"}]`, begun+format(`"success","result":[{"functionResponse":{"response":{"output":%s}}}]}]`, "Output: "+output+"\nProcess Group PGID: 7"))
	default:
		s.opencode("assistant", format(`{"type":"tool","tool":"bash","callID":%s,"state":{"status":"completed","input":{"command":%s},"output":%s,"metadata":{"exit":%d}}}`, call, command, output, exit))
	}
	return s
}

// Undo takes back the last turn, if there is one. Claude Code shows that only at the next prompt.
func (s *Session) Undo() *Session {
	if len(s.parents) == 0 {
		return s
	}
	s.last, s.parents = s.parents[len(s.parents)-1], s.parents[:len(s.parents)-1]
	switch s.agent {
	case "claude-code":
	case "codex":
		s.line(`{"type":"event_msg","payload":{"type":"thread_rolled_back","num_turns":1}}`)
	case "gemini-cli":
		s.line(`{"$rewindTo":%s}`, s.idOf(s.last+1))
	default:
		s.Exec(`DELETE FROM message WHERE session_id = ? AND id > ?`, s.ID, s.idOf(s.last))
	}
	return s
}

// Delete takes the session away, as its agent would.
func (s *Session) Delete() {
	if strings.HasSuffix(s.Path, ".db") {
		s.Exec(`DELETE FROM session WHERE id = ?`, s.ID)
	} else {
		expect.NoError(s.t, os.Remove(s.Path))
	}
}
