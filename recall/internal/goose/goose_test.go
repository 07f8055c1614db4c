package goose_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"gander/recall/internal/goose"
	"gander/recall/internal/session"
	"gander/testdata/support/expect"
	. "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

func readAll(t testing.TB, locations goose.Locations) []*session.Session {
	t.Helper()
	var sessions []*session.Session
	for _, source := range locations.Sources() {
		listing, err := source.List(context.Background(), true)
		expect.NoError(t, err)
		for _, head := range listing.Heads {
			read, err := source.Read(context.Background(), head, nil)
			expect.NoError(t, err)
			sessions = append(sessions, read)
		}
		expect.NoError(t, source.Close())
	}
	return sessions
}

func readRows(t testing.TB, messages ...[]Message) *session.Session {
	store := Open(t, filepath.Join(t.TempDir(), "odd #%20 name", "sessions.db"))
	store.Add(Session{ID: "s", Dir: "/p", Name: "New Chat"}, messages...)
	return readAll(t, goose.Locations{Databases: []string{store.Path}})[0]
}

func readFile(t testing.TB, text string) *session.Session {
	dir := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "20250101_101010.jsonl"), []byte(text), 0o600))
	return readAll(t, goose.Locations{Folders: []string{dir}})[0]
}

func told(s *session.Session) string {
	var lines []string
	for _, e := range s.Entries {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%s %d %s|%s", e.Kind, uint8(e.Status), e.Text, e.Output), "|"))
	}
	return strings.Join(lines, "; ") + fmt.Sprintf(" (%d skipped)", s.Skipped)
}

func TestRowsBecomeEntries(t *testing.T) {
	ok := `{"content":[{"type":"text","text":"out"}]}`
	for name, c := range map[string]struct {
		rows []Message
		want string
	}{
		"talk":            {QA("q", "a"), "user 1 q; assistant 1 a (0 skipped)"},
		"never seen":      {slices.Concat(Hidden("summary"), TurnContext(), User("/compact")), " (0 skipped)"},
		"failed command":  {Shell("make", "no", 2), "command 2 make|no\n\nCommand exited with code 2 (0 skipped)"},
		"edit":            {Edit("a.go", "new"), "edit 1 a.go|new (0 skipped)"},
		"old editor":      {Tool("developer__text_editor", `{"command":"write","path":"a","file_text":"t"}`, `[]`), "edit 1 a|t (0 skipped)"},
		"old view":        {Tool("developer__text_editor", `{"command":"view","path":"a"}`, `[{"resource":{"text":"r"}}]`), "tool 1 text_editor view a|r (0 skipped)"},
		"two audiences":   {Tool("developer__shell", `{"command":"ls"}`, `[{"type":"text","text":"x"},{"type":"text","text":"x"}]`), "command 1 ls|x (0 skipped)"},
		"streams only":    {Tool("shell", `{"command":"x"}`, `{"structuredContent":{"stdout":"o","stderr":"e","exit_code":1}}`), "command 2 x|o\ne (0 skipped)"},
		"odd arguments":   {slices.Concat(Tool("a", `[1]`, ok), Tool("shell", `"{\"command\":\"ls\"}"`, ok)), "tool 1 a|out; command 1 ls|out (0 skipped)"},
		"secret argument": {Tool("db__login", `{"auth":{"password":"open sesame"}}`, ok), `tool 1 login password="[redacted]"|out (0 skipped)`},
		"gander's own":    {slices.Concat(Tool("gander__search", `{}`, ok), Shell("cd x && gander search y", "z", 0)), " (0 skipped)"},
		"refused":         {Tool("shell", `{"command":"x"}`, `{"content":[{"text":"Tool call denied by policy hook \u0060gander\u0060: [gander] No"}],"isError":true}`), "command 3 x (0 skipped)"},
		"only its words":  {slices.Concat(Shell("cat x", "[gander] a", 0), User("is <gander-handoff> a tag?")), "command 1 cat x|[gander] a; user 1 is <gander-handoff> a tag? (0 skipped)"},
		"unknown block":   {Raw("assistant", `[{"type":"hologram","text":{"a":[]}},{"type":"thinking","thinking":"t"},{"type":"text","text":"a"}]`), "assistant 1 a (1 skipped)"},
		"not damage":      {slices.Concat(Raw("assistant", `[{"type":"error","message":"401"}]`), Raw("user", `[{"type":"document","data":"AA=="},{"type":"text","text":"q"}]`)), "user 1 q (0 skipped)"},
		"streamed":        {Raw("assistant", `[{"type":"text","text":"rot"},{"type":"text","text":"ate"},{"type":"text","text":" it"}]`), "assistant 1 rotate it (0 skipped)"},
		"bad rows":        {slices.Concat(Raw("user", `[{"type":"te`), Raw("user", `7`), Raw("user", strings.Repeat("[", 1<<20)), User("q")), "user 1 q (3 skipped)"},
		"lone surrogate":  {Raw("user", `[{"type":"text","text":"a \ud83d b"}]`), "user 1 a \ufffd b (0 skipped)"},
	} {
		if s := readRows(t, c.rows); told(s) != c.want || s.Title != "" {
			t.Errorf("%s: got %q, want %q", name, told(s), c.want)
		}
	}
}

func TestOtherAgentsCallsAreCommandsAndEdits(t *testing.T) {
	const ok = `{"content":[{"type":"text","text":"out"}]}`
	acp := func(kind, title, arguments string) []Message {
		rows := Tool(title, arguments, ok)
		rows[0].Content = strings.Replace(rows[0].Content, `"goose_extension":"developer"`, `"goose.acp.kind":"`+kind+`"`, 1)
		return rows
	}
	for want, rows := range map[string][]Message{
		"command 1 make|out":                          Tool("Bash", `{"command":"make","description":"Build"}`, ok),
		"command 1 make all|out":                      Tool("shell", `{"command":["bash","-lc","make all"]}`, ok),
		"command 1 ls -l|out":                         Tool("exec_command", `{"cmd":"ls -l"}`, ok),
		"edit 1 a.go|new":                             Tool("Edit", `{"file_path":"a.go","old_string":"old","new_string":"new"}`, ok),
		"edit 1 b.go|all":                             Tool("Write", `{"file_path":"b.go","content":"all"}`, ok),
		"edit 1 c.go; edit 1 d.go":                    Tool("apply_patch", `{"input":"*** Begin Patch\n*** Update File: c.go\n+x\n*** Add File: d.go\n+y\n*** End Patch"}`, ok),
		"tool 1 Read a.go|out":                        Tool("Read", `{"file_path":"a.go"}`, ok),
		"command 1 go test|out":                       acp("execute", "Run the tests", `{"command":"go test"}`),
		"command 1 go vet|out":                        acp("execute", "`go vet`", `{}`),
		"edit 1 e.go|new":                             acp("edit", "Edit e.go", `{"file_path":"e.go","new_string":"new"}`),
		"tool 1 Read File f.go|out":                   acp("read", "Read File", `{"file_path":"f.go"}`),
		`tool 1 execute_typescript code="sum(1)"|out`: Tool("execute_typescript", `{"code":"sum(1)"}`, ok),
		"": slices.Concat(Tool("mcp__gander__search", `{}`, ok), Tool("execute_typescript", `{"code":"await Gander.search({query: 'x'})"}`, ok)),
	} {
		expect.Equal(t, told(readRows(t, rows)), want+" (0 skipped)")
	}
}

func TestAHugeMessageIsCutAndItsSecretsStillMasked(t *testing.T) {
	filler := strings.Repeat("line of output\n", 3000)
	s := readRows(t,
		Shell("build", "start\n"+filler+"fatal: the middle broke\n"+filler+"TOKEN=hunter2 end", 1),
		Shell("dump", "first "+strings.Repeat("é\"", 3<<20), 0))
	if out := s.Entries[0].Output; len(out) > 5000 || strings.Contains(out, "hunter2") || !strings.HasPrefix(out, "start") || !strings.Contains(out, "the middle broke") {
		t.Errorf("kept %q", out)
	}
	if out := s.Entries[1].Output; len(out) > 3000 || !strings.HasPrefix(out, "first é") || s.Cut != 2 || s.Skipped != 0 {
		t.Errorf("kept %d bytes, %+v", len(out), s.Tally)
	}
}

func TestOldAndNewSchemasAreRead(t *testing.T) {
	for _, schema := range []string{
		`CREATE TABLE sessions (id, description, working_dir, created_at, updated_at); INSERT INTO sessions VALUES ('s', 'Title', '/p', '2025-10-01T12:00:00.5+02:00', '');
		 CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content_json, created_timestamp);
		 INSERT INTO messages VALUES (1, 's', 'user', '[{"type":"text","text":"q"}]', 1759312800000), (2, 's', NULL, NULL, 'soon')`,
		`CREATE TABLE sessions (future, id, name, session_type, working_dir, created_at TIMESTAMP); INSERT INTO sessions VALUES (1, 's', 'Title', 'telepathy', '/p', '2025-10-01 10:00:00');
		 CREATE TABLE messages (id INTEGER PRIMARY KEY, future, session_id, role, content_json, created_timestamp, metadata_json);
		 INSERT INTO messages VALUES (1, 1, 's', 'user', '[{"type":"text","text":"q"}]', 1759312800, NULL), (2, 1, 's', 'user', x'ff', 1, '{')`,
	} {
		path := filepath.Join(t.TempDir(), "sessions.db")
		db, err := sql.Open("sqlite", path)
		expect.NoError(t, err)
		_, err = db.Exec(schema)
		expect.NoError(t, err)
		expect.NoError(t, db.Close())
		s := readAll(t, goose.Locations{Databases: []string{path}})[0]
		if told(s) != "user 1 q (1 skipped)" || s.Title != "Title" || s.Created != 1759312800 || s.Entries[0].Time != 1759312800 || s.Ignored {
			t.Errorf("read %+v", s)
		}
	}
}

func TestOnlyADeletionMakesAListingReadEverything(t *testing.T) {
	store := Open(t, filepath.Join(t.TempDir(), "sessions.db"))
	store.Add(Session{ID: "first", Dir: "/p"}, User("q"))
	database := goose.NewDatabase(store.Path)
	defer func() { expect.NoError(t, database.Close()) }()
	complete := func() bool {
		listing, err := database.List(context.Background(), false)
		expect.NoError(t, err)
		return listing.Complete
	}
	expect.Equal(t, complete(), true)
	var added atomic.Bool
	go func() {
		defer added.Store(true)
		for i := range 150 {
			store.Add(Session{ID: fmt.Sprint(i), Dir: "/p"})
		}
	}()
	for !added.Load() {
		expect.Equal(t, complete(), false)
	}
	store.Delete("first")
	store.Add(Session{ID: "in its place", Dir: "/p"})
	expect.Equal(t, complete(), true)
}

const (
	header = `{"working_dir":"C:\\work","description":"Title","message_count":0}` + "\n"
	said   = `{"role":"user","created":5,"content":[{"type":"text","text":"q"}]}` + "\n"
)

func TestLegacyFilesAsPeopleHaveThem(t *testing.T) {
	var utf16 strings.Builder
	for _, c := range []byte(header + said) {
		utf16.Write([]byte{c, 0})
	}
	for name, c := range map[string][2]string{
		"plain":            {header + said, "user 1 q (0 skipped)"},
		"BOM, CRLF, blank": {"\ufeff" + strings.ReplaceAll(header+"\n"+said+"\n", "\n", "\r\n"), "user 1 q (0 skipped)"},
		"UTF-16":           {"\xff\xfe" + utf16.String(), "user 1 q (0 skipped)"},
		"torn":             {header + said[:30] + "\n" + said + said[:40], "user 1 q (2 skipped)"},
	} {
		if s := readFile(t, c[0]); told(s) != c[1] || s.Dir != `C:\work` || s.Title != "Title" || s.ID != "20250101_101010" {
			t.Errorf("%s: read %+v", name, s)
		}
	}
	if s := readFile(t, strings.TrimSpace(said)); told(s) != "user 1 q (0 skipped)" {
		t.Errorf("with no header: %s", told(s))
	}
}

func TestRootsAndOverrides(t *testing.T) {
	if runtime.GOOS == "windows" {
		need.Skip(t, "these are the XDG paths")
	}
	for env, want := range map[string]string{
		"":                                      "4 /h/.local/share/goose/sessions/sessions.db",
		"GOOSE_PATH_ROOT=/r XDG_DATA_HOME=/x":   "1 /r/data/sessions/sessions.db",
		"GOOSE_PATH_ROOT=/r DEJA_GOOSE_ROOT=/d": "1 /d/sessions/sessions.db",
		"GANDER_GOOSE_ROOT=/g DEJA_GOOSE_ROOT=/d": "1 /g/sessions/sessions.db",
		"DEJA_GOOSE_DB=/d.db":                     "1 /d.db",
		"GANDER_GOOSE_DB=/g.db DEJA_GOOSE_DB=/d":  "1 /g.db",
	} {
		found := goose.Locate(func(name string) string {
			_, rest, _ := strings.Cut(" HOME=/h "+env, " "+name+"=")
			value, _, _ := strings.Cut(rest, " ")
			return value
		})
		if got := fmt.Sprint(len(found.Databases), " ", found.Databases[0]); got != want {
			t.Errorf("%s: got %s", env, got)
		}
	}
}

func checkBounded(t *testing.T, s *session.Session) {
	for _, e := range s.Entries {
		if text := e.Text + e.Output; !utf8.ValidString(text) || len(text) > 70<<10 {
			t.Errorf("entry %q", text)
		}
	}
}

func FuzzLegacyFile(f *testing.F) {
	f.Add(header + said)
	f.Add(`{"role":"assistant","content":` + Shell("PASSWORD=a ls", "b", 1)[0].Content + "}")
	f.Fuzz(func(t *testing.T, text string) {
		s := readFile(t, said+text+"\n"+said)
		if checkBounded(t, s); s.Messages < 2 {
			t.Errorf("a bad line cost its neighbours: %s", told(s))
		}
	})
}

func FuzzRow(f *testing.F) {
	for _, m := range slices.Concat(Shell("curl -u a:b c", "-----BEGIN PRIVATE KEY-----", 1), Edit("a", "b"), TurnContext()) {
		f.Add(m.Content, m.Metadata)
	}
	f.Fuzz(func(t *testing.T, content, metadata string) {
		s := goose.FoldRows([]byte(content), []byte(metadata))
		if checkBounded(t, s); len(s.Entries) == 0 || s.Entries[len(s.Entries)-1].Text != "after" {
			t.Errorf("a bad row cost the next: %s", told(s))
		}
	})
}
