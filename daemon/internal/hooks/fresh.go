package hooks

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"gander/recall"
)

const (
	// warmUp is how long a hook waits for a catch-up that has what it would recall from: the
	// daemon's first, or that of a new source, or of a turn that has just ended in its project.
	warmUp = 1200 * time.Millisecond
	// freshUp is how long a prompt waits for any other rows that have only just come.
	freshUp = 50 * time.Millisecond
	// justEnded outlasts the follower's longest rest, and the short catch-up after it.
	justEnded = 2 * time.Second
)

func (h *Handler) warm(ctx context.Context) {
	h.Follower.AwaitFirst(ctx, warmUp-time.Since(h.Started))
}

// freshen waits a little for the index to have what the session's store has.
func (h *Handler) freshen(ctx context.Context, r *request) {
	limit := warmUp
	switch {
	case r.off == "" && h.sourcesChanged(r):
	case r.Database == nil:
		return
	case r.off == "" && h.Memory.Follow(r.Database):
	case !h.Memory.Behind(r.Database, r.Live.LastRow) && !h.Memory.AgentsBehind():
		return
	case r.off != "" || !h.endings.lately(r.project):
		limit = freshUp
	}
	h.Follower.Await(ctx, h.Follower.Request(recall.Look), limit)
}

// sourcesChanged reports whether this is the first prompt since the settings named other sources.
func (h *Handler) sourcesChanged(r *request) bool {
	earlier := h.sources.Swap(&r.settings.Sources)
	return len(r.settings.Sources) > 0 && (earlier == nil || !slices.Equal(*earlier, r.settings.Sources))
}

// endings knows the projects in which a turn has just ended.
type endings struct {
	mu   sync.Mutex
	last map[string]time.Time
}

func (e *endings) note(project string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.last == nil {
		e.last = map[string]time.Time{}
	}
	maps.DeleteFunc(e.last, func(_ string, at time.Time) bool { return time.Since(at) > justEnded })
	e.last[project] = time.Now()
}

func (e *endings) lately(project string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return time.Since(e.last[project]) <= justEnded
}
