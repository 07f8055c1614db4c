package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gander/daemon/internal/guards"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

const (
	// MaxLimit is the most results that one question gets.
	MaxLimit = 1000
	// questionWait is how long a question waits for a short catch-up.
	questionWait = 3 * time.Second
)

// Question is daemon.Question, which documents it.
type Question struct {
	Text    string
	Dir     string
	All     bool
	Since   time.Time
	Limit   int
	Model   bool
	Session string
	Goose   hookshim.Goose
	Agent   string
}

// Caveats is daemon.Caveats, which documents it.
type Caveats struct {
	Project  string
	Indexing *recall.Progress
	Error    string
}

// Prepared is a question that may be answered, on a fresh index.
type Prepared struct {
	Caveats  Caveats
	question Question
	search   recall.Search
	memory   *recall.Memory
	// AskGit waits a little for git's word on the checkouts that the answer may be about.
	AskGit   func()
	settings settings.Settings
}

// Ask prepares a question and answers it. An answer that meets damage is tried
// again, after the rebuild that it causes.
func Ask[Reply any](ctx context.Context, s *Service, q Question, answer func(Prepared) (Reply, error)) (Reply, error) {
	try := func() (reply Reply, err error) {
		prepared, err := s.prepare(ctx, q)
		if err != nil {
			return reply, err
		}
		return answer(prepared)
	}
	reply, err := try()
	if s.Memory.Damaged() {
		return try()
	}
	return reply, err
}

// prepare freshens the index for a question, and works out its scope.
func (s *Service) prepare(ctx context.Context, q Question) (Prepared, error) {
	p := Prepared{question: q, memory: s.Memory, settings: s.Settings().Settings}
	s.Follower.Await(ctx, s.Follower.Request(recall.Look), questionWait)
	p.search = recall.Search{Text: q.Text, Scope: recall.Scope{All: true}, Agent: q.Agent, Since: q.Since, Limit: min(max(q.Limit, 1), MaxLimit)}
	p.Caveats.Indexing, p.Caveats.Error = s.Memory.Health()
	if q.Session != "" {
		live := s.Gooses.Find(q.Goose, q.Session, q.Dir).Live // with no row there is no project
		p.search.Except, q.Dir = live.ID, cmp.Or(q.Dir, live.Dir)
	}
	p.AskGit = func() {
		dirs := []string{q.Dir}
		if q.All {
			dirs = append(s.Memory.LatestFolders(), q.Dir)
		}
		s.askGit(ctx, dirs)
	}
	if p.search.Dir = q.Dir; q.All && !q.Model {
		p.search.Forbids = guards.Forbids(s.Paths, s.Home, q.Dir)
		return p, nil
	}
	if q.Dir == "" {
		return p, errors.New("the project is unknown")
	}
	here := s.Memory.Locate(q.Dir)
	p.Caveats.Project, p.search.Scope = here.Project, p.settings.ScopeIn(s.Memory, here.Project)
	p.search.Forbids = guards.Forbids(s.Paths, s.Home, q.Dir)
	switch {
	case q.Model && slices.ContainsFunc(here.Names(), s.Paths.PausedIn):
		return p, errors.New("the user has paused gander")
	case q.Model && here.Excluded != "":
		return p, errors.New("the user has excluded this project from gander")
	}
	return p, nil
}

// askGit lets git go on if it is slow, so that a later question has its answer.
func (s *Service) askGit(ctx context.Context, dirs []string) {
	if !slices.ContainsFunc(dirs, s.Memory.CheckoutChanged) {
		return
	}
	select {
	case <-s.LookAt(dirs):
	case <-ctx.Done():
	case <-time.After(questionWait):
	}
}

// Search also tells a person which other projects match, when this one does not.
func (p Prepared) Search() (results recall.Results, elsewhere []string) {
	p.AskGit()
	results = p.memory.Search(p.search)
	if len(results.Hits)+len(results.Corrections) > 0 || p.question.All || p.question.Model {
		return results, nil
	}
	p.search.Scope = recall.Scope{All: true}
	for _, hit := range p.memory.Search(p.search).Hits {
		if !slices.Contains(elsewhere, hit.Project) {
			elsewhere = append(elsewhere, hit.Project)
		}
	}
	return results, elsewhere
}

// Sessions lists the latest.
func (p Prepared) Sessions() []recall.Listed {
	p.AskGit()
	return p.memory.Sessions(p.search)
}

// Last finds the latest session.
func (p Prepared) Last() (recall.Session, error) { return p.memory.Last(p.search) }

// Muted lists the muted sessions.
func (p Prepared) Muted() ([]recall.Session, error) { return p.memory.Muted(p.search.Scope), nil }

// Suggestions lists the likely rules: all, unless the question has a limit.
func (p Prepared) Suggestions() (recall.Suggested, error) {
	return p.memory.Suggestions(p.search.Scope, p.question.Limit)
}

// Blame lists the sessions that touched a file.
func (p Prepared) Blame() []recall.Touch {
	return p.memory.Blame(p.search, cmp.Or(p.question.Dir, p.Caveats.Project))
}

// How lists command lines that worked.
func (p Prepared) How() []recall.Invocation { return p.memory.How(p.search) }

// Fixes lists what fixed an error.
func (p Prepared) Fixes() []recall.Fix { return p.memory.Fixes(p.search) }

// Show reads a session. The model is not shown one that the user has deleted.
func (p Prepared) Show() (recall.Transcript, error) {
	if p.search.Text == recall.Last && p.question.Model {
		last, err := p.Last()
		if err != nil {
			return recall.Transcript{}, err
		}
		p.search.Text = last.Ref
	}
	t, err := p.memory.Transcript(p.search.Text, p.search.Scope)
	if err == nil && p.question.Model && t.Deleted {
		return recall.Transcript{}, errors.New("the user has deleted that session")
	}
	return t, err
}

// Within reads part of a session.
func (p Prepared) Within(w recall.Window) (recall.Transcript, error) {
	return p.memory.Within(p.search.Text, p.search.Scope, w)
}

// Digest sums a session up.
func (p Prepared) Digest() (recall.Digest, error) { return p.memory.Digest(p.search.Text) }

// Notes lists the notes that apply.
func (p Prepared) Notes() []store.Note { return p.memory.Notes(p.search.Scope) }

// InBrief judges a note for all projects by the brief of the one that is asking.
func (p Prepared) InBrief(note store.Note) bool {
	name := cmp.Or(p.Caveats.Project, note.Project, p.question.Dir)
	return p.memory.InBrief(note, name, p.settings.ScopeIn(p.memory, name))
}

// Remember stores a note.
func (p Prepared) Remember() (store.Note, error) {
	return p.memory.Remember(p.Caveats.Project, p.search.Text)
}
