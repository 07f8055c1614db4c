package recall

import (
	"cmp"
	"math"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/render"
	"gander/recall/internal/search"
	"gander/recall/internal/session"
	"gander/recall/store"
)

// Scope is the projects that a query may see.
type Scope struct {
	Projects []string `json:"projects,omitempty"`
	All      bool     `json:"all,omitempty"`
}

// Search is an explicit question to the history.
type Search struct {
	Text  string
	Scope Scope
	// Dir is the folder that it is asked from, or "".
	Dir   string
	Since time.Time
	Limit int
	// Agent is the only one whose sessions are wanted, or "".
	Agent string
	// Except is the id of the session that is asking, if one is.
	Except string
	// Forbids reports whether a guard rule refuses a command, or a write to a path.
	// Nothing that it refuses is offered as having worked. It may be nil.
	Forbids func(command, path string) bool
}

// Session describes a session to people.
type Session struct {
	ID      string    `json:"session_id"`
	Agent   string    `json:"agent"`
	Ref     string    `json:"ref"`
	Project string    `json:"project"`
	Dir     string    `json:"dir"`
	Title   string    `json:"title"`
	Time    time.Time `json:"time"`
}

// Found is a session that matches a search.
type Found struct {
	Session
	Score    float64  `json:"score"`
	Excerpts []string `json:"excerpts"`
	Entry    int      `json:"entry"` // where in the transcript it matches best
	Words    []string `json:"words"`
	Copies   []string `json:"copies,omitempty"` // near-copies, which are not listed
}

// Results answers a Search. Notes outrank sessions.
type Results struct {
	Notes []store.Note `json:"notes"`
	// Corrections are what the person said against the work, on the search's subject.
	Corrections []Correction `json:"corrections,omitempty"`
	Hits        []Found      `json:"hits"`
	// Corrected is the search as it was run, if a typo or a phrase was forgiven.
	Corrected string `json:"corrected,omitempty"`
}

// Touch is a session's dealings with a file.
type Touch struct {
	Session
	Changed bool   `json:"changed"` // or else only discussed
	Asked   string `json:"asked"`
	Outcome string `json:"outcome"`
	Entry   int    `json:"entry"`
}

// Invocation is a command line that has worked, and the last session it worked in.
type Invocation struct {
	Command string `json:"command"`
	Times   int    `json:"times"`
	Session
}

func (s Search) filter() catalogue.Filter {
	return catalogue.Filter{Scope: catalogue.Scope(s.Scope), Since: s.Since, Agent: s.Agent, Except: s.Except, Limit: s.Limit, Forbids: s.Forbids}
}

func (m *Memory) describe(r *session.Record, at int64) Session {
	return Session{ID: r.ID, Agent: session.AgentOf(r.ID), Ref: r.Ref(), Project: m.catalogue.Project(r), Dir: r.Dir, Title: r.Subject, Time: time.Unix(cmp.Or(at, r.Ended), 0)}
}

// Search finds notes, and ranks sessions as Recall does but with no gate.
func (m *Memory) Search(s Search) Results {
	if when, ok := m.analyzer.AsksWhen(s.Text, m.config.Now()); ok {
		if hits := m.foundDuring(s, when); len(hits) > 0 {
			return Results{Notes: []store.Note{}, Hits: hits}
		}
	}
	f, view := s.filter(), m.aftermath.From(s.Dir)
	found := m.searcher.Search(s.Text, f, m.notes.For(f.Scope.Holds))
	return Results{Notes: notesOf(found.Notes), Corrections: m.correctionsFound(s, found.Query), Corrected: found.Corrected, Hits: convert.Each(found.Sessions, func(c search.Candidate) Found {
		c.Since = view.Since(c.Excerpt)
		return Found{
			Session: m.describe(c.Record, c.Time), Score: math.Round(c.Score*1000) / 1000, Excerpts: render.Found(found.Query, c.Excerpt),
			Entry: c.Entry + 1, Words: found.Query.MatchedWords(c.Terms), Copies: c.Copies,
		}
	})}
}

// Blame lists the sessions that changed a file, newest first, and then those
// that discussed it. The search's text is a path, which may be relative to dir.
func (m *Memory) Blame(s Search, dir string) []Touch {
	touches, q := m.searcher.Blame(s.Text, dir, s.filter())
	return convert.Each(touches, func(t search.Touch) Touch {
		return Touch{m.describe(t.Record, t.Time), t.Changed, render.Asked(t.Excerpt), render.Outcome(q, t.Excerpt), t.Entry + 1}
	})
}

// Lines tells what the session did with the file, and why.
func (t Touch) Lines() []string { return render.Touch(t.Changed, t.Asked, t.Outcome) }

// How lists the command lines that hold the search's words and passed, the
// most used first. Those that only looked at something come last.
func (m *Memory) How(s Search) []Invocation {
	return convert.Each(m.searcher.How(s.Text, s.filter()), func(i search.Invocation) Invocation {
		return Invocation{i.Command, i.Times, m.describe(i.Record, i.Time)}
	})
}
