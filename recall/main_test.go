package recall

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gander/recall/history"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

// fixture is a goose store with a Memory that follows it.
type fixture struct {
	*Memory
	t     *testing.T
	goose *gt.Store
	now   time.Time
}

var here = Scope{Projects: []string{dir}}

// dir is a project on no machine, so that it is its own project on every system.
const dir = "project"

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, now: time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)}
	f.goose = gt.Open(t, filepath.Join(t.TempDir(), "sessions.db"))
	f.Memory = f.open(t.TempDir())
	return f
}

func (f *fixture) open(data string) *Memory {
	m, err := Open(Config{
		Dir: data, LiveDatabase: f.goose.Path, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return f.now },
		Locations: history.Locations{Databases: []string{f.goose.Path}, Folders: []string{filepath.Dir(f.goose.Path)}},
	})
	expect.NoError(f.t, err)
	f.t.Cleanup(func() { _ = m.Close() })
	return m
}

func (f *fixture) restart() {
	expect.NoError(f.t, f.Close())
	f.Memory = f.open(f.config.Dir)
}

func (f *fixture) add(id string, daysAgo int, messages ...[]gt.Message) {
	f.goose.Add(gt.Session{ID: id, Dir: dir, Time: f.now.AddDate(0, 0, -daysAgo)}, messages...)
}

func (f *fixture) sync() *fixture {
	f.t.Helper()
	expect.NoError(f.t, f.CatchUp(context.Background(), Look))
	return f
}

// ids is what a search finds, best first.
func (f *fixture) ids(text string) string {
	var ids []string
	for _, hit := range f.Search(Search{Text: text, Scope: Scope{All: true}, Limit: 5}).Hits {
		ids = append(ids, hit.ID)
	}
	return strings.Join(ids, " ")
}

// told is what a new session's prompt gets.
func (f *fixture) told(prompt string) string {
	hits, _ := f.Recall(Prompt{Text: prompt, Scope: here, Strictness: Normal, Budget: 1250})
	var text strings.Builder
	for _, hit := range hits {
		text.WriteString(hit.Text + "\n")
	}
	return text.String()
}
