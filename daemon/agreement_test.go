package daemon

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gander/hookshim"
	"gander/recall/history"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// Neither hookshim nor recall may import the other, so each spells these out.
func TestTheShimAndTheHistoryAgreeOnWritesAndRefusals(t *testing.T) {
	home := t.TempDir()
	rules := filepath.Join(home, ".agents", "plugins", "p", "guards.json")
	expect.NoError(t, os.MkdirAll(filepath.Dir(rules), 0o700))
	expect.NoError(t, os.WriteFile(rules, []byte(`{"rules":[{"path":"*","reason":"No"}]}`), 0o600))
	store := goosetest.Open(t, filepath.Join(home, "sessions.db"))
	database := history.NewDatabase(store.Path)
	defer func() { expect.NoError(t, database.Close()) }()

	for _, call := range []string{"write", "edit", "write_file", "edit_file", "text_editor write", "text_editor view", "read", "tree"} {
		tool, command, _ := strings.Cut(call, " ")
		input := hookshim.ToolInput{Command: command, Path: "a"}
		event, _ := json.Marshal(hookshim.Event{Name: hookshim.PreToolUse, ToolName: tool, ToolInput: input, WorkingDir: home})
		var verdict bytes.Buffer
		hookshim.Main([]string{hookshim.RulesFlag + rules}, bytes.NewReader(event), &verdict, &verdict)

		arguments, _ := json.Marshal(input)
		store.Add(goosetest.Session{ID: call}, goosetest.Tool(tool, string(arguments), "[]"))
		entries, err := database.Turn(call, 2)
		expect.NoError(t, err)
		refused := strings.Contains(verdict.String(), `"reason":"`+history.RefusalTag)
		if writes := entries[0].Kind == history.Edit; refused != writes {
			t.Errorf("%s: the shim said %q, and it is indexed as %s", call, &verdict, entries[0].Kind)
		}
	}
}
