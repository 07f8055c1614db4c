package storage

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gander/recall/internal/session"
	"gander/testdata/support/expect"
)

var anEntry = rapid.Custom(func(t *rapid.T) session.Entry {
	text := rapid.OneOf(rapid.String(), rapid.Just(strings.Repeat("\x00é", 200)))
	e := session.Entry{
		Kind: session.Kind(rapid.IntRange(0, 4).Draw(t, "kind")), Status: session.Status(rapid.IntRange(0, 3).Draw(t, "status")),
		Time: rapid.Int64().Draw(t, "time"), Text: text.Draw(t, "text"), Output: text.Draw(t, "output"), Call: text.Draw(t, "call"),
	}
	if e.Kind == session.Edit {
		e.Change = session.Change{Before: text.Draw(t, "before"), After: text.Draw(t, "after")}
	}
	return e
})

func TestASessionReadsBackAsItWasLastPutHoweverMuchOfItChanged(t *testing.T) {
	dir := t.TempDir()
	file, err := OpenSessions(dir)
	expect.NoError(t, err)
	defer func() { expect.NoError(t, file.Close()) }()
	var encoder Encoder
	expect.Property(t, 60, func(t *rapid.T) {
		r := rapid.Make[session.Record]().Draw(t, "record")
		r.Key, r.Ignored = session.Key{ID: "s", Created: 1}, false
		var entries []session.Entry
		for range 8 {
			unchanged := len(entries) - rapid.IntRange(0, len(entries)).Draw(t, "replaced")
			added := slices.Repeat(rapid.SliceOfN(anEntry, 0, 3).Draw(t, "added"), rapid.SampledFrom([]int{1, 1, 1, PageEntries / 2, PageEntries}).Draw(t, "times"))
			before := len(entries)
			entries = append(entries[:unchanged], added...)
			r.Entries = len(entries)
			encode := encoder.Encode
			if len(entries) >= before && rapid.IntRange(0, 3).Draw(t, "way") < 3 {
				encode = encoder.Append
			}
			putErr := file.Put([]Update{encode(&r, entries, unchanged)})
			from := rapid.IntRange(0, len(entries)).Draw(t, "from")
			to := rapid.IntRange(from, len(entries)).Draw(t, "to")
			if part, err := file.Between(&r, from, to, true); err != nil || !slices.Equal(part, entries[from:to]) {
				t.Fatalf("entries %d to %d came back as %d: %v", from, to, len(part), err)
			}
			got, readErr := file.Entries(&r, true)
			records, listErr := file.Records()
			if err := errors.Join(putErr, readErr, listErr); err != nil || !slices.Equal(got, entries) || !slices.Equal(records, []session.Record{r}) {
				t.Fatalf("%d entries came back as %d, and the record as %+v: %v", len(entries), len(got), records, err)
			}
		}
	})
}

func TestADamagedPageIsReportedAsDamage(t *testing.T) {
	file, err := OpenSessions(t.TempDir())
	expect.NoError(t, err)
	defer func() { expect.NoError(t, file.Close()) }()
	r := &session.Record{}
	update := new(Encoder).Encode(r, []session.Entry{{Text: "otter"}}, 0)
	update.pages[0].talk[len(update.pages[0].talk)-6] ^= 1
	expect.NoError(t, file.Put([]Update{update}))
	_, err = file.Entries(r, false)
	expect.Equal(t, Damaged(err), true)
}

func TestNotesAndBansOutliveTheirFile(t *testing.T) {
	dir, ban := t.TempDir(), Ban{Key: session.Key{ID: "private", Created: 1}}
	data, _, err := OpenUserData(dir)
	expect.NoError(t, err)
	gone, err1 := data.AddNote(Note{Text: "removed"})
	note, err2 := data.AddNote(Note{Project: "p", Text: "Ask first", Time: 5})
	expect.NoError(t, errors.Join(err1, err2, data.AddBans([]Ban{ban, ban}), data.RemoveNote(gone.ID), data.Close()))
	expect.NoError(t, os.WriteFile(userDataFormat.path(dir), bytes.Repeat([]byte("no"), 5000), 0o600))

	data, repaired, err := OpenUserData(dir)
	expect.NoError(t, err)
	notes, err1 := data.Notes()
	bans, err2 := data.Bans()
	expect.NoError(t, errors.Join(err1, err2, data.Close()))
	expect.Equal(t, fmt.Sprint(repaired, notes, bans), fmt.Sprint(true, []Note{note}, []Ban{ban}))
}
