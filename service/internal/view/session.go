package view

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"gander/daemon"
	"gander/recall"
	"gander/recall/store"
	"gander/service/internal/phrase"
)

const (
	// pageMessages is how many a page has. Only those are read, however long the session.
	pageMessages = 100
	// openDiff is the most lines of an edit that are shown unfolded.
	openDiff = 24
	// longTalk is the length, in bytes, from which talk is given a box that scrolls.
	longTalk     = 4000
	shownRecalls = 8
)

var errNoSession = errors.New("no session was named: choose one from the search page")

type transcript struct {
	recall.Transcript
	Rows []row
	// Last is the number of this page's last message. Earlier and Later are those of
	// the pages beside it, and End that of the last page, or 0.
	Last, Earlier, Later, End int
	Resume, Handoff           string
	Recalls                   []store.Recall
	MoreRecalls               bool
}

// row is a message, ready to show.
type row struct {
	recall.Message
	Number int
	Link   string
	// Summary is its first line, and Longer says that it has more than that shows.
	Summary string
	Longer  bool
	Changes []diffLine
	// Added and Removed count an edit's lines.
	Added, Removed int
}

type diffLine struct{ Class, Text string }

func (r row) When() time.Time { return time.Unix(r.Time, 0) }
func (r row) Long() bool      { return len(r.Text) > longTalk }
func (r row) Unfolded() bool {
	return r.Status == "ok" && len(r.Changes) > 0 && len(r.Changes) <= openDiff
}

// Result is what the call put out. An edit that worked has its diff instead.
func (r row) Result() string {
	if r.Kind == "edit" && r.Status != "failed" {
		return ""
	}
	return r.Output
}

func loadSession(v *visit) (t transcript, err error) {
	startOf := func(message int) int { return (message-1)/pageMessages*pageMessages + 1 }
	part := daemon.ShowPart{Ref: strings.TrimSpace(v.Asked("id")), Window: recall.Window{From: startOf(v.number("at", 1)), Limit: pageMessages, Diffs: true}}
	if part.Ref == "" {
		return t, errNoSession
	}
	if t.Transcript, err = ask(v, daemon.ShowPartOp, part); err == nil && part.From > t.Total {
		part.From = startOf(t.Total)
		t.Transcript, err = ask(v, daemon.ShowPartOp, part)
	}
	if err != nil {
		return t, err
	}
	if own := v.server.scopes.add(t.Project, ""); !v.Scope.All() && own != v.Scope && slices.ContainsFunc(v.Choices, func(c choice) bool { return c.scope == own }) {
		return t, elsewhere{own}
	}
	v.Title = cmp.Or(recall.Printable(t.Title), t.ID)
	for i, m := range t.Messages {
		t.Rows = append(t.Rows, rowOf(m, t.First+i, part.Ref, t.Dir))
	}
	t.Last, t.Earlier = t.First+len(t.Messages)-1, max(0, t.First-pageMessages)
	if t.Last < t.Total {
		t.Later, t.End = t.Last+1, startOf(t.Total)
	}
	if t.Handoff = "gander handoff " + phrase.ShellWord(t.ID); len(t.Others) > 0 || t.Deleted {
		t.Handoff = "gander handoff " + phrase.ShellWord(t.Ref)
	}
	if !t.Deleted && !t.Expired {
		t.Resume = "gander resume " + phrase.ShellWord(t.ID)
	}
	t.Recalls, err = ask(v, daemon.LogOfOp, daemon.LogQuestion{Recalled: t.Ref, Limit: shownRecalls + 1})
	if t.MoreRecalls = len(t.Recalls) > shownRecalls; t.MoreRecalls {
		t.Recalls = t.Recalls[:shownRecalls]
	}
	return t, err
}

func rowOf(m recall.Message, number int, ref, dir string) row {
	const summaryRunes = 160
	r := row{Message: m, Number: number, Link: sessionLink(ref, number)}
	text := strings.TrimSpace(recall.Printable(m.Text))
	if m.Kind == "edit" && dir != "" {
		text = strings.TrimPrefix(text, dir+"/")
	}
	r.Summary, _, r.Longer = strings.Cut(text, "\n")
	if runes := []rune(r.Summary); len(runes) > summaryRunes {
		r.Summary, r.Longer = string(runes[:summaryRunes]), true
	}
	for text := range strings.Lines(recall.Printable(m.Diff)) {
		change := diffLine{Text: strings.TrimSuffix(text, "\n")}
		switch text[0] {
		case '+':
			change.Class, r.Added = "added", r.Added+1
		case '-':
			change.Class, r.Removed = "removed", r.Removed+1
		}
		r.Changes = append(r.Changes, change)
	}
	return r
}

// forgetting is what a person is told before a session is forgotten.
type forgetting struct {
	recall.Session
	Loss []string
}

func loadForget(v *visit) (f forgetting, err error) {
	ref := strings.TrimSpace(v.Asked("id"))
	if ref == "" {
		return f, errNoSession
	}
	t, err := ask(v, daemon.ShowPartOp, daemon.ShowPart{Ref: ref, Window: recall.Window{Limit: 1}})
	if err != nil {
		return f, err
	}
	loss, err := ask(v, daemon.WouldForgetOp, daemon.Forget{Ref: t.Ref})
	return forgetting{t.Session, phrase.Loss(loss)}, err
}
