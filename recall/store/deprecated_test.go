package store_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// This is a program written against the first release.
func TestTheReleasedNamesStillReadStoreAndArchiveASession(t *testing.T) {
	ctx, dir, now := context.Background(), t.TempDir(), time.Now()
	goose := gt.Open(t, filepath.Join(t.TempDir(), "sessions.db"))
	goose.Add(gt.Session{ID: "s", Dir: "/p"}, gt.QA("otter", "willow"))
	source := history.Locations{Databases: []string{goose.Path}}.Sources()[0].(*history.Database)
	read := func(earlier *history.Session) *history.Session {
		listing, err := source.List(ctx, true)
		expect.NoError(t, err)
		s, err := source.Read(ctx, listing.Heads[0], earlier)
		expect.NoError(t, err)
		expect.Equal(t, s.Head == listing.Heads[0] && source.Holds(s.Head), true)
		return s
	}
	first := read(nil)
	goose.Append("s", gt.Shell("make", "no", 2))
	s := read(first)
	expect.Equal(t, fmt.Sprintln(s.Cursor.Rows, s.Unchanged, s.Legacy, s.Source == goose.Path, s.Entries[2].Kind, s.Entries[2].Status), "4 2 false true command failed\n")

	sessions, err := store.OpenSessions(dir)
	expect.NoError(t, err)
	record := store.Record{Head: s.Head, Tally: s.Tally, Revision: 7, Project: "/p", Entries: len(s.Entries)}
	expect.NoError(t, sessions.Put([]store.Update{new(store.Encoder).Encode(&record, s.Entries, 0)}))
	stored, err := sessions.Entries(&record, true)
	expect.NoError(t, errors.Join(err, sessions.Close(), source.Close()))
	records, err := store.PeekRecords(dir)
	expect.NoError(t, err)
	expect.Equal(t, slices.Equal(stored, s.Entries) && slices.Equal(records, []store.Record{record}), true)
	expect.Equal(t, recall.Summarise(slices.Values([]*store.Record{&record})).Totals, store.Totals{Sessions: 1, Messages: 4})

	kept, _, err := store.OpenKept(dir)
	expect.NoError(t, err)
	expect.NoError(t, kept.Archive(&record, s.Entries, now))
	archived, err1 := kept.DeletedEntries(s.Key)
	late, err2 := kept.Deleted(now.Add(store.DeletedFor))
	expect.NoError(t, errors.Join(err1, err2, kept.Close()))
	expect.Equal(t, slices.Equal(archived, s.Entries) && len(late) == 0, true)
}
