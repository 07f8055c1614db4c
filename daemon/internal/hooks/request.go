package hooks

import (
	"cmp"
	"sync"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/internal/guards"
	"gander/daemon/process"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/project"
)

// request is one hook, with what is known of its session.
type request struct {
	hookshim.Hook
	settings settings.Settings
	database *history.Database // nil if the session has no row
	live     history.Live
	project  string
	// off says why the session gets nothing from the history.
	off string
	// forbids applies the guard rules of its folder.
	forbids func(command, path string) bool
	// prompt redacts the message, once for the search and the log.
	prompt func() recall.Redacted
}

func (h *Handler) newRequest(hook hookshim.Hook) *request {
	r := &request{Hook: hook, settings: h.Settings().Settings}
	r.prompt = sync.OnceValue(func() recall.Redacted { return recall.Redact(hook.Event.Message) })
	var err error
	r.database, r.live, err = h.Memory.Live(hook.Event.SessionID)
	dir := cmp.Or(r.live.Dir, hook.Event.WorkingDir, hook.Goose.Dir)
	r.project, r.forbids = project.Of(dir, h.Home), guards.Forbids(h.Paths, h.Home, dir)
	if !process.Exists(r.Goose.PID) {
		r.Goose.PID = 0 // it is in another namespace
	}
	switch {
	case err != nil || dir == "":
		// Under goose acp the hook's own folder may be another project's.
		r.database, r.project, r.off = nil, "unknown: "+hook.Event.SessionID, "goose's store cannot be read: run `gander doctor`"
	case h.Paths.PausedIn(r.project):
		r.off = "gander is paused"
	case r.settings.Excludes(r.project, dir):
		r.off = "the settings exclude this project"
	}
	return r
}

// reader describes the session to the Board. goose stores the turn context, or
// in mid-turn the model's tool call, only after it has read its files. Its
// state machine stores them before, so there no row shows that it has read.
func (r *request) reader() delivery.Reader {
	reader := delivery.Reader{Session: r.Event.SessionID, Project: r.project, PID: r.Goose.PID}
	if database, id, first, after := r.database, r.live.ID, r.live.FirstRow, r.live.LastRow; database != nil && !r.Goose.StateMachine {
		reader.HasRead = func() bool {
			progress, err := database.Progress(id, after)
			if err == nil && first != 0 && progress.FirstRow != first { // compaction stores old rows anew
				first, after = progress.FirstRow, progress.LastRow
				return false
			}
			return err == nil && (progress.TurnContext || progress.Answered)
		}
	}
	return reader
}

func (r *request) began() time.Time { return time.Unix(0, r.Started) }
