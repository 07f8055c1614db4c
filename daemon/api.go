package daemon

import (
	"context"
	"errors"
	"slices"
	"time"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
	"gander/recall/store"
)

// The operations that commands and the MCP server call.
const (
	PingOp   hookshim.Op[None, Ping]            = "ping"
	StatusOp hookshim.Op[None, Status]          = "status"
	StopOp   hookshim.Op[None, None]            = "stop"
	ClearOp  hookshim.Op[None, None]            = "clear"
	IndexOp  hookshim.Op[Index, recall.Status]  = "index"
	SearchOp hookshim.Op[Question, SearchReply] = "search"
	LogOp    hookshim.Op[int, []store.Recall]   = "log"
)

// None is an empty request or reply.
type None struct{}

// Index asks for the index to be made current.
type Index struct {
	Rebuild bool `json:"rebuild"`
}

// Question is put to the history of the project that Dir is in, or to all.
type Question struct {
	Text  string    `json:"text"`
	Dir   string    `json:"dir"`
	All   bool      `json:"all"`
	Since time.Time `json:"since,omitzero"`
	Limit int       `json:"limit"`
}

// Caveats says why an answer may be incomplete.
type Caveats struct {
	// Project is where the question was put; empty for all.
	Project  string           `json:"project,omitempty"`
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

// MaxLimit is the most results that one question gets.
const MaxLimit = 1000

// questionWait is how long a question waits for a short catch-up.
const questionWait = 3 * time.Second

func (d *daemon) handlers() handlers {
	all := handlers{}
	handle(all, hookshim.HookOp, d.hook)
	handle(all, PingOp, d.ping)
	handle(all, StatusOp, d.status)
	handle(all, IndexOp, d.index)
	handle(all, SearchOp, d.search)
	handle(all, LogOp, func(_ context.Context, limit int) ([]store.Recall, error) {
		_ = d.journal.flush() // status reports it
		return d.memory.Kept.Recalls(limit, false)
	})
	handle(all, ClearOp, func(context.Context, None) (None, error) {
		d.board.Clear()
		return None{}, nil
	})
	handle(all, StopOp, func(context.Context, None) (None, error) {
		d.stop()
		return None{}, nil
	})
	return all
}

func (d *daemon) index(ctx context.Context, request Index) (recall.Status, error) {
	d.settings()
	effort := recall.Look
	if request.Rebuild {
		effort = recall.Rebuild
	}
	p := d.follower.request(effort)
	select {
	case <-p.done:
		return d.memory.Status(), p.err
	case <-ctx.Done():
		return recall.Status{}, errors.New("the daemon was stopped: run the command again")
	}
}

// prepare freshens the index for a question, and works out its scope.
func (d *daemon) prepare(ctx context.Context, q *Question) (recall.Scope, Caveats) {
	settings := d.settings()
	d.follower.await(ctx, d.follower.request(recall.Look), questionWait)
	q.Limit = min(max(q.Limit, 1), MaxLimit)
	var caveats Caveats
	caveats.Indexing, caveats.Error = d.memory.Health()
	if q.All {
		return recall.Scope{All: true}, caveats
	}
	caveats.Project = project.Of(q.Dir, d.home)
	return settings.Scope(caveats.Project), caveats
}

func (d *daemon) search(ctx context.Context, q Question) (SearchReply, error) {
	scope, caveats := d.prepare(ctx, &q)
	search := recall.Search{Text: q.Text, Scope: scope, Since: q.Since, Limit: q.Limit}
	reply := SearchReply{Results: d.memory.Search(search), Caveats: caveats}
	if len(reply.Hits) == 0 && !q.All {
		everywhere := search
		everywhere.Scope = recall.Scope{All: true}
		for _, hit := range d.memory.Search(everywhere).Hits {
			if !slices.Contains(reply.Elsewhere, hit.Project) {
				reply.Elsewhere = append(reply.Elsewhere, hit.Project)
			}
		}
	}
	return reply, nil
}
