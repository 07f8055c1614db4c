// Package hooks handles goose's hooks: what each session is to be given, when a
// tool call or a Stop is blocked, and what is logged of it.
//
// No hook waits for another goose, nor for anything beyond delivery.MaxWait.
package hooks

import (
	"context"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/internal/follow"
	"gander/daemon/internal/gooses"
	"gander/daemon/internal/journal"
	"gander/daemon/internal/link"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
)

// Config is what a Handler works with.
type Config struct {
	Memory   *recall.Memory
	Follower *follow.Follower
	Journal  *journal.Journal
	Board    *delivery.Board
	Gooses   *gooses.Finder
	Files    delivery.Files
	Paths    hookshim.Paths
	Home     string
	// Settings returns those in force now.
	Settings func() settings.Loaded
	Started  time.Time // when the daemon did
	Log      *slog.Logger
}

// Handler is safe for concurrent use.
type Handler struct {
	Config
	Latencies Latencies
	advising  sync.Mutex               // held from reading a session's advice marks to storing them
	sources   atomic.Pointer[[]string] // as of the last prompt
	located   atomic.Pointer[located]
	endings   endings
	sweeps    chan struct{}
	errands   chan errand
}

// New returns a Handler. Its Sweep and Prepare should be running.
func New(config Config) *Handler {
	const waiting = 16
	return &Handler{Config: config, sweeps: make(chan struct{}, 1), errands: make(chan errand, waiting)}
}

// Handle answers a hook.
func (h *Handler) Handle(ctx context.Context, hook hookshim.Hook) (hookshim.Verdict, error) {
	started := time.Unix(0, hook.Started)
	ctx, cancel := context.WithDeadline(ctx, started.Add(delivery.MaxWait))
	defer cancel()
	var verdict hookshim.Verdict
	switch hook.Event.Name {
	case hookshim.SessionStart:
		if err := h.Files.ClearOldHints(); err != nil {
			h.Log.Warn("clearing old hints", "error", err)
		}
		h.warm(ctx)
		verdict.Banner = h.begin(ctx, h.newRequest(hook))
	case hookshim.UserPromptSubmit:
		h.warm(ctx)
		h.prompt(ctx, hook)
		h.Latencies.add(time.Since(started))
	case hookshim.PreToolUse, hookshim.PostToolUse, hookshim.PostToolUseFailure:
		r := h.newRequest(hook)
		verdict = h.judgeTool(ctx, r)
		h.step(ctx, r, toolStep(r.Event, verdict.Reason != ""))
		h.awaitResult(ctx, r)
	case hookshim.Stop:
		r := h.newRequest(hook)
		if verdict = h.advise(ctx, r, ""); verdict.Reason != "" {
			h.step(ctx, r, delivery.Reading) // the turn goes on
		} else {
			h.Board.EndTurn(r.Name)
			h.endings.note(r.project)
		}
		h.Follower.Hurry()
	case hookshim.SessionEnd:
		h.Board.EndSession(h.newRequest(hook).Name)
		h.Follower.Hurry()
		if hook.Goose.MOIMFile == h.Files.PrivatePath(hook.Goose.PID) {
			_ = os.Remove(hook.Goose.MOIMFile) // or a sweep will
		}
	}
	h.Hint()
	h.Memory.MakeWay()
	return verdict, nil
}

func toolStep(event hookshim.Event, refused bool) delivery.Step {
	starting, delegate := event.Name == hookshim.PreToolUse, event.Tool() == "delegate"
	switch {
	case refused:
		return delivery.Reading
	case starting && delegate && event.ToolInput.Async:
		return delivery.Backgrounding
	case starting && delegate:
		return delivery.Delegating
	case starting:
		return delivery.Running
	case delegate && !event.ToolInput.Async:
		return delivery.Delegated
	}
	return delivery.Reading
}

func (h *Handler) step(ctx context.Context, r *request, step delivery.Step) {
	h.Board.Step(ctx, r.reader(), step, func() []delivery.Want { return wants(h.reach(r), "", "") })
}

// Attach tells the Board of a session that has opened its MCP connection.
func (h *Handler) Attach(ctx context.Context, hello link.Hello, l delivery.Link) (detach func()) {
	r := h.newRequest(hookshim.Hook{Event: hookshim.Event{SessionID: hello.Session}, Goose: hello.Goose})
	if r.off == "" {
		h.prepare(r)
	}
	return h.Board.Attach(ctx, r.reader(), wants(h.reach(r), "", ""), l)
}

func (h *Handler) reach(r *request) delivery.Reach {
	return h.Gooses.Inspector(r.Session).Inspect(r.Goose, r.Live, r.settings.AllowTracked)
}

// wants lists AGENTS.md, then the MOIM file if there is one.
func wants(reach delivery.Reach, agents, moim string) []delivery.Want {
	all := []delivery.Want{{Channel: reach.Agents, Body: agents}}
	if reach.MOIM.Path != "" {
		all = append(all, delivery.Want{Channel: reach.MOIM, Body: moim})
	}
	return all
}
