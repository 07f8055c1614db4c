package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gander/recall/internal/session"
	"gander/testdata/support/expect"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

func sourceIn(t testing.TB, agent, home string) Source {
	source := New(agent, func(name string) string { return map[string]string{"HOME": home}[name] })
	source.Turn(true)
	t.Cleanup(func() { _ = source.Close() })
	return source
}

// catchUp reads a source's sessions, going on from those that it is given, by id.
func catchUp(t testing.TB, source Source, earlier map[string]*session.Session) map[string]*session.Session {
	listing, err := source.List(t.Context(), true)
	expect.NoError(t, err)
	all := map[string]*session.Session{}
	for _, head := range listing.Heads {
		if all[head.ID] = earlier[head.ID]; !head.Ignored && (all[head.ID] == nil || all[head.ID].Cursor != head.Cursor) {
			all[head.ID], err = source.Read(t.Context(), head, all[head.ID])
			expect.NoError(t, err)
		}
	}
	return all
}

// outline tells each session that has entries in a line, in order of id.
func outline(all map[string]*session.Session) string {
	var lines []string
	for id, s := range all {
		if s == nil || len(s.Entries) == 0 {
			continue
		}
		var told []string
		for _, e := range s.Entries {
			switch {
			case e.Kind == session.User:
				told = append(told, "> "+e.Text)
			case e.Kind == session.Assistant:
				told = append(told, e.Text)
			case e.Kind == session.Tool:
				told = append(told, strings.Fields(e.Text)[0])
			case e.Kind == session.Edit:
				told = append(told, fmt.Sprint("edit ", filepath.Base(e.Text), " ", e.Status))
			case e.Status == session.Failed:
				told = append(told, "$ "+e.Text+" failed: "+e.Output)
			default:
				told = append(told, fmt.Sprint("$ ", e.Text, " ", e.Status))
			}
		}
		_, own := session.SplitID(session.ShortID(id))
		lines = append(lines, own+": "+strings.Join(told, " | "))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func write(t testing.TB, path, text string) {
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	expect.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}
