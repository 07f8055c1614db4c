package journal

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// fixture is a Journal on a real store, which has indexed the session private.
type fixture struct {
	*Journal
	t       *testing.T
	memory  *recall.Memory
	private string // its ref
}

func newFixture(t *testing.T) *fixture {
	goose := gt.Open(t, filepath.Join(t.TempDir(), "sessions.db"))
	goose.Add(gt.Session{ID: "private", Dir: "shop", Time: time.Unix(1e9, 0)}, gt.User("otter"))
	log := slog.New(slog.DiscardHandler)
	memory, err := recall.Open(recall.Config{Dir: t.TempDir(), Locations: history.Locations{Databases: []string{goose.Path}}, Log: log, Now: time.Now})
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, memory.Close()) })
	expect.NoError(t, memory.CatchUp(context.Background(), recall.Look))
	return &fixture{Open(memory.Journal(), log), t, memory, history.Key{ID: "private", Created: 1e9}.Ref()}
}

// give is a hook that began at some time, and gave a session a hit.
func (f *fixture) give(id, ref string, began time.Time) {
	c := f.Conversation(history.Key{ID: id}, "blog")
	c.Sent = append(c.Sent, ref)
	f.Update(c, began)
	f.Record(store.Recall{Time: began, SessionID: id, Prompt: "a prompt", Refs: []string{c.Ref(), ref}})
}

// forget erases private, with some hooks in the middle of that.
func (f *fixture) forget(meanwhile func()) {
	_, err := f.Erase(func() (recall.Forgotten, error) {
		defer meanwhile()
		return f.memory.Forget("private")
	})
	expect.NoError(f.t, err)
}

// holds checks which sessions have been given what, now and after a restart, and
// which are in the log.
func (f *fixture) holds(given, logged string) {
	f.t.Helper()
	expect.NoError(f.t, f.Flush())
	for _, j := range []*Journal{f.Journal, Open(f.stored, f.log)} {
		var got []string
		for _, key := range j.order {
			got = append(got, key.ID+fmt.Sprint(j.Conversation(key, "blog").Sent))
		}
		slices.Sort(got)
		expect.Equal(f.t, strings.Join(got, " "), given)
	}
	recalls, err := f.stored.Recalls(100, false)
	expect.NoError(f.t, err)
	var ids []string
	for _, r := range slices.Backward(recalls) {
		ids = append(ids, r.SessionID)
	}
	expect.Equal(f.t, strings.Join(ids, " "), logged)
}

func TestWhatOtherSessionsAreGivenDuringAnErasureIsKept(t *testing.T) {
	f := newFixture(t)
	f.give("a", "first", time.Now())
	f.forget(func() {
		f.give("a", "second", time.Now())
		f.give("b", "third", time.Now())
	})
	f.holds("a[first second] b[third]", "a a b")
}

func TestNoHookThatBeganBeforeAnErasureEndedCanQuoteWhatWasErased(t *testing.T) {
	f, began := newFixture(t), time.Now()
	f.give("before", f.private, began)
	f.forget(func() { f.give("during", f.private+"#4", time.Now()) })
	f.give("overtaken", f.private, began)
	f.give("bystander", "other", began)
	f.holds("bystander[other]", "bystander")
}

func TestASessionThatIsLetBackInCanBeQuotedAgain(t *testing.T) {
	f := newFixture(t)
	f.memory.Exclude(func(project, _ string) bool { return project == "shop" })
	f.give("before", f.private, time.Now())
	_, err := f.Erase(f.memory.RemoveExcluded)
	expect.NoError(t, err)
	f.give("after", f.private, time.Now().Add(time.Second))
	f.holds("after["+f.private+"]", "after")
}

func TestAForgottenProjectsNotesDoNotComeBackThroughItsRunningSessions(t *testing.T) {
	f, began := newFixture(t), time.Now()
	brief := func(id string) {
		f.Update(store.Conversation{Key: history.Key{ID: id}, Project: "shop", Brief: []store.Line{{Text: "a note", Note: 1}}}, began)
		f.Record(store.Recall{Time: began, SessionID: id, Project: "shares with shop", Injected: []store.Injection{{Text: "a note"}}})
	}
	_, err := f.memory.Remember("shop", "a note")
	expect.NoError(t, err)
	f.Update(store.Conversation{Key: history.Key{ID: "before"}, Project: "shop"}, began)
	_, err = f.Erase(func() (recall.Forgotten, error) {
		defer brief("during")
		return f.memory.ForgetProject("shop")
	})
	expect.NoError(t, err)
	brief("overtaken")
	f.holds("", "")
}
