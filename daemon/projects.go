package daemon

import (
	"context"
	"errors"
	"os"
	"slices"

	"gander/daemon/internal/api"
	"gander/daemon/internal/guards"
	"gander/daemon/internal/server"
	"gander/hookshim"
	"gander/recall"
)

// The operations on projects.
const (
	ProjectsOp    hookshim.Op[None, []recall.Project]     = "projects"
	LocateOp      hookshim.Op[string, recall.Whereabouts] = "locate"
	MoveProjectOp hookshim.Op[MoveProject, recall.Moved]  = "move-project"
	// ProjectsSoFarOp is ProjectsOp, but does not wait for the index.
	ProjectsSoFarOp hookshim.Op[None, []recall.Project] = "projects-so-far"
)

// MoveProject names a project, by a path that may be gone, and a folder to give it to.
type MoveProject struct {
	Old string `json:"old"`
	Dir string `json:"dir"`
	// Typed is Old as it was given. That is meant if it is a project's name, as another system's path may be.
	Typed string `json:"typed"`
}

func (d *daemon) handleProjects(s *server.Server, service *api.Service) {
	server.Handle(s, ProjectsOp, func(ctx context.Context, _ None) ([]recall.Project, error) {
		err := service.Settle(ctx)
		return d.memory.Projects(), err
	})
	server.Handle(s, ProjectsSoFarOp, func(context.Context, None) ([]recall.Project, error) { return d.memory.Projects(), nil })
	server.Handle(s, LocateOp, func(_ context.Context, dir string) (recall.Whereabouts, error) {
		d.settings.get()
		return d.memory.Locate(dir), nil
	})
	server.Handle(s, MoveProjectOp, func(ctx context.Context, request MoveProject) (recall.Moved, error) {
		if err := service.Settle(ctx); err != nil {
			return recall.Moved{}, err
		}
		if slices.ContainsFunc(d.memory.Projects(), func(p recall.Project) bool { return p.Name == request.Typed }) {
			request.Old = request.Typed
		}
		moved, err := d.memory.MoveProject(request.Old, request.Dir)
		if err != nil {
			return moved, err
		}
		d.board.Clear("")
		return moved, errors.Join(guards.Move(d.paths, moved.From, moved.To), service.Settle(ctx))
	})
}

// followProjects keeps what is filed by a project's path outside the store with that project.
func (d *daemon) followProjects(renames []recall.Rename) {
	err := guards.Follow(d.paths, renames, d.memory.Clones)
	for _, r := range renames {
		if _, paused := os.Stat(d.paths.PauseFile(r.From)); paused == nil {
			err = errors.Join(err, os.WriteFile(d.paths.PauseFile(r.To), []byte(r.To), 0o600), os.Remove(d.paths.PauseFile(r.From)))
		}
	}
	if err != nil {
		d.log.Warn("following a project's move", "error", err)
	}
	d.settings.reconsider()
}
