package daemon

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
)

// The operations that ask the history.
const (
	SearchOp hookshim.Op[Question, SearchReply]       = "search"
	BlameOp  hookshim.Op[Question, BlameReply]        = "blame"
	HowOp    hookshim.Op[Question, HowReply]          = "how"
	FixOp    hookshim.Op[Question, FixReply]          = "fix"
	ShowOp   hookshim.Op[Question, recall.Transcript] = "show"
	DigestOp hookshim.Op[Question, recall.Digest]     = "digest"
)

const (
	// MaxLimit is the most results that one question gets.
	MaxLimit = 1000
	// questionWait is how long a question waits for a short catch-up.
	questionWait = 3 * time.Second
)

// Question is put to the history of the project that Dir is in, or to all.
type Question struct {
	Text  string    `json:"text"`
	Dir   string    `json:"dir"`
	All   bool      `json:"all"`
	Since time.Time `json:"since,omitzero"`
	Limit int       `json:"limit"`
	// Model marks a question from the model, which learns nothing of other
	// projects. Session is then the id of its session, if known.
	Model   bool   `json:"model,omitempty"`
	Session string `json:"session,omitempty"`
}

// Caveats says where a question was put, and why its answer may be incomplete.
type Caveats struct {
	Project  string           `json:"project,omitempty"` // empty for all
	Indexing *recall.Progress `json:"indexing,omitempty"`
	Error    string           `json:"error,omitempty"`
}

// SearchReply answers a search.
type SearchReply struct {
	recall.Results
	// Elsewhere lists other projects that match, when this one does not.
	Elsewhere []string `json:"elsewhere,omitempty"`
	Caveats
}

// BlameReply lists the sessions that touched a file.
type BlameReply struct {
	Sessions []recall.Touch `json:"sessions"`
	Caveats
}

// HowReply lists command lines that worked.
type HowReply struct {
	Commands []recall.Invocation `json:"commands"`
	Caveats
}

// FixReply lists fixes.
type FixReply struct {
	Fixes []recall.Fix `json:"fixes"`
	Caveats
}

// prepare freshens the index for a question, and works out its scope.
func (d *daemon) prepare(ctx context.Context, q Question) (recall.Search, Caveats, error) {
	settings := d.settings()
	d.follower.await(ctx, d.follower.request(recall.Look), questionWait)
	search := recall.Search{Text: q.Text, Scope: recall.Scope{All: true}, Since: q.Since, Limit: min(max(q.Limit, 1), MaxLimit), Except: q.Session}
	var caveats Caveats
	caveats.Indexing, caveats.Error = d.memory.Health()
	if q.All && !q.Model {
		return search, caveats, nil
	}
	if q.Dir == "" {
		_, live, _ := d.memory.Live(q.Session) // with no row there is no project
		q.Dir = live.Dir
	}
	caveats.Project = project.Of(q.Dir, d.home)
	search.Scope = settings.Scope(caveats.Project)
	switch {
	case q.Dir == "":
		return search, caveats, errors.New("the project is unknown")
	case q.Model && d.paths.PausedIn(caveats.Project):
		return search, caveats, errors.New("the user has paused gander")
	case q.Model && settings.Excludes(caveats.Project, q.Dir):
		return search, caveats, errors.New("the user has excluded this project from gander")
	}
	return search, caveats, nil
}

// asked turns a function of a prepared question into an operation.
func asked[Reply any](d *daemon, answer func(Question, recall.Search, Caveats) (Reply, error)) func(context.Context, Question) (Reply, error) {
	return func(ctx context.Context, q Question) (reply Reply, err error) {
		// A read that meets damage is tried again, after the rebuild that it causes.
		for try := 0; try == 0 || try == 1 && d.memory.Damaged(); try++ {
			search, caveats, refused := d.prepare(ctx, q)
			if refused != nil {
				return reply, refused
			}
			reply, err = answer(q, search, caveats)
		}
		return reply, err
	}
}

func (d *daemon) search(q Question, s recall.Search, caveats Caveats) (SearchReply, error) {
	reply := SearchReply{Results: d.memory.Search(s), Caveats: caveats}
	if len(reply.Hits) > 0 || q.All || q.Model {
		return reply, nil
	}
	s.Scope = recall.Scope{All: true}
	for _, hit := range d.memory.Search(s).Hits {
		if !slices.Contains(reply.Elsewhere, hit.Project) {
			reply.Elsewhere = append(reply.Elsewhere, hit.Project)
		}
	}
	return reply, nil
}

func (d *daemon) blame(q Question, s recall.Search, caveats Caveats) (BlameReply, error) {
	return BlameReply{d.memory.Blame(s, cmp.Or(q.Dir, caveats.Project)), caveats}, nil
}

func (d *daemon) how(_ Question, s recall.Search, caveats Caveats) (HowReply, error) {
	return HowReply{d.memory.How(s), caveats}, nil
}

func (d *daemon) fix(_ Question, s recall.Search, caveats Caveats) (FixReply, error) {
	return FixReply{d.memory.Fixes(s), caveats}, nil
}

func (d *daemon) show(q Question, s recall.Search, _ Caveats) (recall.Transcript, error) {
	t, err := d.memory.Transcript(s.Text, s.Scope)
	if err == nil && q.Model && t.Deleted {
		return recall.Transcript{}, errors.New("the user has deleted that session")
	}
	return t, err
}

func (d *daemon) digest(_ Question, s recall.Search, _ Caveats) (recall.Digest, error) {
	return d.memory.Digest(s.Text)
}
