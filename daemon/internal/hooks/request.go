package hooks

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/internal/gooses"
	"gander/daemon/internal/guards"
	"gander/daemon/process"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
)

// request is one hook, with what is known of its session.
type request struct {
	hookshim.Hook
	settings settings.Settings
	gooses.Session
	dir, project string
	// scope is the projects that it may be told of.
	scope func() recall.Scope
	// doubtful says that it may be excluded, so that none of its words may be kept.
	doubtful bool
	// off says why the session gets nothing from the history.
	off string
	// forbids applies the guard rules of its folder.
	forbids func(command, path string) bool
	// prompt redacts the message, once for the search and the log.
	prompt func() recall.Redacted
}

func (h *Handler) newRequest(hook hookshim.Hook) *request {
	r := &request{Hook: hook, Session: h.Gooses.Find(hook.Goose, hook.Event.SessionID, hook.Event.WorkingDir)}
	h.place(r)
	return r
}

// place works out a request's project, and what follows from that.
func (h *Handler) place(r *request) {
	loaded, hook := h.Settings(), r.Hook
	r.settings = loaded.Settings
	r.prompt = sync.OnceValue(func() recall.Redacted { return recall.Redact(hook.Event.Message) })
	dir := cmp.Or(r.Live.Dir, hook.Event.WorkingDir, hook.Goose.Dir)
	var here recall.Whereabouts
	if dir != "" {
		here = h.locate(dir, hook.Event.ToolName != "")
	}
	if hook.Event.Name == hookshim.UserPromptSubmit && r.Live.Dir != "" {
		h.Memory.Witness(r.Live, here)
	}
	r.dir, r.project, r.forbids = dir, here.Project, guards.Forbids(h.Paths, h.Home, dir)
	r.scope = sync.OnceValue(func() recall.Scope { return r.settings.ScopeIn(h.Memory, r.project) })
	// With no row, and no word from goose, the hook's own folder is only a guess.
	r.doubtful = loaded.Doubtful || len(r.settings.Exclude) > 0 && r.Live.Dir == "" && hook.Event.WorkingDir == ""
	if !process.Exists(r.Goose.PID) {
		r.Goose.PID = 0 // it is in another namespace
	}
	switch {
	case r.Problem != "" || dir == "":
		// Under goose acp the hook's own folder may be another project's.
		r.project, r.off = "unknown: "+hook.Event.SessionID, cmp.Or(r.Problem, "the session's folder is unknown")
	case slices.ContainsFunc(here.Names(), h.Paths.PausedIn):
		r.off = "gander is paused"
	case here.Excluded != "":
		r.off = "the settings exclude this project"
		if here.Excluded != dir && here.Excluded != here.Root {
			r.off += ", as " + here.Excluded
		}
	}
}

// located is where a folder was found to be, and when.
type located struct {
	dir  string
	here recall.Whereabouts
	at   time.Time
}

// locate spares the hooks of a tool call, which are many, a look at the disk that another has just had.
func (h *Handler) locate(dir string, forTool bool) recall.Whereabouts {
	const lately = 10 * time.Second
	if last := h.located.Load(); forTool && last != nil && last.dir == dir && time.Since(last.at) < lately {
		return h.Memory.LocateAgain(dir, last.here)
	}
	here := h.Memory.Locate(dir)
	h.located.Store(&located{dir, here, time.Now()})
	return here
}

// opening asks for the session's brief.
func (r *request) opening(given []string) recall.Opening {
	return recall.Opening{Scope: r.scope(), Dir: r.dir, Self: r.Live.Key, Given: given, Budget: recall.BriefBudget - recall.FrameSize(r.project)}
}

// stateMachine reports whether goose may be in its newer loop, which reads its files
// before every request. Only the prompt of the old one comes without a folder.
func (r *request) stateMachine() bool {
	return r.Goose.StateMachine || r.Event.Name == hookshim.UserPromptSubmit && r.Event.WorkingDir != ""
}

// reader describes the session to the Board.
func (r *request) reader() delivery.Reader {
	reader := delivery.Reader{Session: r.Name, Project: r.project, PID: r.Goose.PID}
	if r.Database == nil {
		return reader
	}
	if reader.Stage = r.stage(); !r.stateMachine() {
		reader.HasRead = r.hasRead()
	}
	return reader
}

// hasRead is for the old loop. It stores the turn context, or in mid-turn the
// model's tool call, only after it has read its files.
func (r *request) hasRead() func() bool {
	database, id, first, after := r.Database, r.Live.ID, r.Live.FirstRow, r.Live.LastRow
	return func() bool {
		progress, err := database.Progress(id, after)
		if err == nil && first != 0 && progress.FirstRow != first { // compaction stores old rows anew
			first, after = progress.FirstRow, progress.LastRow
			return false
		}
		return err == nil && (progress.TurnContext || progress.Answered)
	}
}

// stored reports whether goose has stored a turn context since this hook.
func (r *request) stored() func() bool {
	if r.Database == nil {
		return nil
	}
	database, id, after := r.Database, r.Live.ID, r.Live.LastRow
	return func() bool {
		newest, _, _ := database.Contexts(id, after+1) // one that cannot be read shows none
		return newest != 0
	}
}

// stage looks for the ends of a turn that fire no Stop. The state machine stores a
// turn context together with the reply, so one that stands alone was cancelled.
func (r *request) stage() func() (int64, delivery.Stage) {
	database, id, after := r.Database, r.Live.ID, r.Live.LastRow
	machine, command := r.stateMachine(), strings.HasPrefix(strings.TrimSpace(r.Event.Message), "/")
	return func() (int64, delivery.Stage) {
		row, ending, _ := database.Ending(id) // no row, no sign
		switch {
		case ending == history.InCall:
			return row, delivery.Calling
		case row > after && (ending == history.InHalt || ending == history.InAside && command || ending == history.InContext && machine):
			return row, delivery.Over
		}
		return row, delivery.Working
	}
}

func (r *request) began() time.Time { return time.Unix(0, r.Started) }
