package ingest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"gander/recall/internal/goose"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func withGoose(t *testing.T) (*fixture, *gt.Store) {
	store := gt.Open(t, filepath.Join(t.TempDir(), "sessions.db"))
	store.Add(gt.Session{ID: "a", Dir: "project", Time: time.Now().AddDate(0, 0, -9)}, gt.QA("otter", "x"))
	return newFixture(t, goose.NewDatabase(store.Path)), store
}

func TestWhatGooseItselfDoesIsSeenWithoutAnAudit(t *testing.T) {
	f, store := withGoose(t)
	store.Add(gt.Session{ID: "b", Dir: "project", Time: time.Now().AddDate(0, 0, -9)}, gt.QA("badger", "x"))
	f.sync()
	quick := func() *fixture {
		f.sources[0].auditCost, f.sources[0].lastAudit = time.Hour, time.Now()
		return f.sync()
	}
	store.AppendAt("a", time.Now().AddDate(-1, 0, 0), gt.User("heron")) // a row with an older time
	expect.Equal(t, quick().ids("heron"), "a")
	store.Exec(`UPDATE sessions SET name = 'newt', updated_at = datetime() WHERE id = 'b'`)
	expect.Equal(t, quick().ids("newt"), "b")
	expect.Equal(t, f.sources[0].unaudited, true)
	store.Delete("a")
	expect.Equal(t, len(quick().catalogue.Records()), 1)
}

func TestAnAuditThatFallsDueLongAfterTheLastChangeWaitsForAQuestion(t *testing.T) {
	f, store := withGoose(t)
	s, longAgo := f.sync().sources[0], time.Now().Add(-time.Minute)
	expect.NoError(t, errors.Join(os.Chtimes(store.Path, longAgo, longAgo), os.Chtimes(store.Path+"-wal", longAgo, longAgo)))
	s.auditCost = time.Hour
	f.sync()
	s.auditCost = 0
	expect.NoError(t, f.CatchUp(context.Background(), IfChanged))
	expect.Equal(t, s.unaudited, true)
	f.sync()
	expect.Equal(t, s.unaudited, false)
}
