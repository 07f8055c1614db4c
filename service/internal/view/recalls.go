package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gander/daemon"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

const pageRecalls = 20

type recalls struct {
	Entries []entry
	// Newer and Older are the numbers of the pages beside this one, or 0.
	Newer, Older int
	Narrowed     bool
	Trial        *trial
}

// entry is one of the log's.
type entry struct {
	store.Recall
	// Anchor is its id on the page.
	Anchor      string
	Hits        []hit
	WithProject bool
}

// Ref is that of the session that was prompted.
func (e entry) Ref() string {
	if len(e.Refs) == 0 {
		return e.SessionID
	}
	return e.Refs[0]
}

type hit struct {
	store.Given
	Ref, Anchor string
	Muted       bool
}

type trial struct {
	daemon.Trial
	Hits []hit
}

func loadRecalls(v *visit) (r recalls, err error) {
	number := min(v.number("page", 1), store.MaxRecalls)
	q := daemon.LogQuestion{Session: v.Asked("session"), Recalled: v.Asked("recalled"), Spoke: v.Asked("spoke") != ""}
	r.Narrowed, r.Newer = q != daemon.LogQuestion{}, number-1
	q.Dir, q.Limit = v.Scope.dir, number*pageRecalls+1
	log, err1 := ask(v, daemon.LogOfOp, q)
	muted, err2 := ask(v, daemon.MutedOp, daemon.Question{All: true})
	if len(log) == q.Limit {
		log, r.Older = log[:len(log)-1], number+1
	}
	hitOf := func(given store.Given, ref, anchor string) hit {
		return hit{given, ref, anchor, slices.ContainsFunc(muted, func(s recall.Session) bool { return s.Ref == ref })}
	}
	for _, logged := range log[min(len(log), (number-1)*pageRecalls):] {
		e := entry{Recall: logged, Anchor: fmt.Sprint("r", logged.Time.UnixNano()), WithProject: logged.Project != v.Scope.Name}
		for _, given := range logged.Hits {
			e.Hits = append(e.Hits, hitOf(given, logged.RefOf(given), e.Anchor))
		}
		r.Entries = append(r.Entries, e)
	}
	prompt := strings.ReplaceAll(v.Asked("try"), "\r\n", "\n")
	if err = cmp.Or(err1, err2); err != nil || strings.TrimSpace(prompt) == "" || v.Scope.All() {
		return r, err
	}
	r.Trial = &trial{}
	r.Trial.Trial, err = ask(v, daemon.TryOp, v.Scope.question(prompt[:min(len(prompt), hookshim.MaxPrompt)], 1))
	for _, given := range r.Trial.Trial.Hits {
		r.Trial.Hits = append(r.Trial.Hits, hitOf(given, given.Ref, ""))
	}
	return r, err
}
