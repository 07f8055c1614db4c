package daemon

import (
	"context"
	"time"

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
	// LogOfOp is LogOp, for only some entries.
	LogOfOp hookshim.Op[LogQuestion, []store.Recall] = "log-of"
)

// None is an empty request or reply.
type None struct{}

// Index asks for the index to be made current.
type Index struct {
	Rebuild bool `json:"rebuild"`
}

// LogQuestion narrows the log. What is left empty narrows nothing.
type LogQuestion struct {
	// Dir is a folder of the project, and Session the id of the one that was prompted.
	Dir     string    `json:"dir"`
	Session string    `json:"session"`
	Since   time.Time `json:"since,omitzero"`
	// Spoke leaves out what gave the model nothing.
	Spoke bool `json:"spoke"`
	Limit int  `json:"limit"`
	// Recalled is the id or the ref of a session that the model was told of.
	Recalled string `json:"recalled,omitempty"`
}

func (d *daemon) handleManaging(s *server.Server, service *api.Service) {
	server.Handle(s, PingOp, d.ping)
	server.Handle(s, StatusOp, d.status)
	server.Handle(s, IndexOp, func(ctx context.Context, request Index) (recall.Status, error) {
		effort := recall.Look
		if request.Rebuild {
			effort = recall.Rebuild
		}
		status, err := service.Index(ctx, effort)
		d.memory.LookAtCheckouts(ctx, d.memory.LatestFolders()...)
		return status, err
	})
	server.Handle(s, LogOp, func(_ context.Context, limit int) ([]store.Recall, error) {
		return service.Log(api.LogQuestion{Limit: limit})
	})
	server.Handle(s, LogOfOp, func(_ context.Context, q LogQuestion) ([]store.Recall, error) { return service.Log(api.LogQuestion(q)) })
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
