package daemon

import (
	"context"
	"errors"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

// The operations that manage the daemon.
const (
	PingOp   hookshim.Op[None, Ping]           = "ping"
	StatusOp hookshim.Op[None, Status]         = "status"
	StopOp   hookshim.Op[None, None]           = "stop"
	ClearOp  hookshim.Op[string, None]         = "clear" // a project's blocks, or all
	IndexOp  hookshim.Op[Index, recall.Status] = "index"
	LogOp    hookshim.Op[int, []store.Recall]  = "log"
)

// None is an empty request or reply.
type None struct{}

// Index asks for the index to be made current.
type Index struct {
	Rebuild bool `json:"rebuild"`
}

func (d *daemon) handlers() handlers {
	all := handlers{}
	handle(all, hookshim.HookOp, d.hook)
	handle(all, PingOp, d.ping)
	handle(all, StatusOp, d.status)
	handle(all, IndexOp, d.index)
	handle(all, SearchOp, asked(d, d.search))
	handle(all, BlameOp, asked(d, d.blame))
	handle(all, HowOp, asked(d, d.how))
	handle(all, FixOp, asked(d, d.fix))
	handle(all, ShowOp, asked(d, d.show))
	handle(all, DigestOp, asked(d, d.digest))
	handle(all, NotesOp, asked(d, d.notes))
	handle(all, RememberOp, asked(d, d.remember))
	handle(all, RemoveNoteOp, d.removeNote)
	handle(all, ForgetOp, d.forget)
	handle(all, LogOp, func(_ context.Context, limit int) ([]store.Recall, error) {
		_ = d.journal.flush() // status reports it
		return d.memory.Kept.Recalls(limit, false)
	})
	handle(all, ClearOp, func(_ context.Context, project string) (None, error) {
		d.board.Clear(project)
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
