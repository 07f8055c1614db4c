package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"gander/recall/history"
	"gander/testdata/support/expect"
)

func openKept(t *testing.T) *Kept {
	kept, _, err := OpenKept(t.TempDir())
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, kept.Close()) })
	return kept
}

func TestTheJournalKeepsItsNewestRowsAndStillCountsTheOlder(t *testing.T) {
	journal, now := JournalOf(openKept(t).data), time.Now()
	var recalls []Recall
	var conversations []Conversation
	for i := range MaxConversations + 1 {
		recalls = append(recalls, Recall{Time: now.AddDate(0, 0, -i%2), SessionID: fmt.Sprint(i), Hits: make([]Given, i%4/3)})
		conversations = append(conversations, Conversation{Key: history.Key{ID: fmt.Sprint(i)}})
	}
	expect.NoError(t, journal.Write(recalls, conversations, now))
	all, err1 := journal.Recalls(9999, false)
	withHits, err2 := journal.Recalls(1, true)
	left, err3 := journal.Conversations()
	perDay, err4 := journal.RecallsPerDay(now, 3)
	expect.NoError(t, errors.Join(err1, err2, err3, err4))
	expect.Equal(t, fmt.Sprintln(len(all), all[0].SessionID, withHits[0].SessionID, len(left), left[0].ID, perDay), "500 1000 999 1000 1 [0 250 0]\n")
}

func TestErasingASessionTakesOnlyWhatIsItsOrQuotesIt(t *testing.T) {
	kept, private, namesake := openKept(t), history.Key{ID: `a"1`, Created: 1}, history.Key{ID: `a"1`, Created: 2}
	expect.NoError(t, kept.Journal(
		[]Recall{{SessionID: "quotes", Refs: []string{private.Ref() + "#3"}}, {SessionID: "its project", Project: "p"}, {SessionID: "stays", Refs: []string{namesake.Ref()}}},
		[]Conversation{{Key: private}, {Key: history.Key{ID: "quotes"}, Sent: []string{private.Ref()}}, {Key: namesake, Helped: []string{"stop"}}}, time.Now()))
	dropped, err1 := kept.Unquote([]history.Key{private}, "p")
	recalls, err2 := kept.Recalls(9, false)
	conversations, err3 := kept.Conversations()
	expect.NoError(t, errors.Join(err1, err2, err3))
	expect.Equal(t, fmt.Sprintln(dropped, len(recalls), recalls[0].SessionID, len(conversations), conversations[0].Created, conversations[0].Helped), "4 1 stays 1 2 [stop]\n")
}
