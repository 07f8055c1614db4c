package daemon

import (
	"context"

	"gander/daemon/internal/api"
	"gander/daemon/internal/server"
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

func (d *daemon) handleManaging(s *server.Server, service *api.Service) {
	server.Handle(s, PingOp, d.ping)
	server.Handle(s, StatusOp, d.status)
	server.Handle(s, IndexOp, func(ctx context.Context, request Index) (recall.Status, error) {
		if request.Rebuild {
			return service.Index(ctx, recall.Rebuild)
		}
		return service.Index(ctx, recall.Look)
	})
	server.Handle(s, LogOp, func(_ context.Context, limit int) ([]store.Recall, error) { return service.Log(limit) })
	server.Handle(s, ClearOp, func(_ context.Context, project string) (None, error) {
		if project != "" {
			project = d.memory.Locate(project).Project
		}
		d.board.Clear(project)
		return None{}, nil
	})
	server.Handle(s, StopOp, func(context.Context, None) (None, error) {
		d.stop()
		return None{}, nil
	})
}
