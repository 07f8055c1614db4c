package hooks

import (
	"context"
	"time"

	"github.com/dustin/go-humanize/english"

	"gander/recall"
)

// gitWait is how long a session's start waits for git, if its checkout has changed. A prompt never does.
const gitWait = 200 * time.Millisecond

// errand asks for some folders to be looked at.
type errand struct {
	dirs []string
	// looked is closed once git has been asked. What a session in the first folder will
	// need is then read, if its scope is given.
	looked chan struct{}
	scope  *recall.Scope
}

func (h *Handler) send(e errand) (looked <-chan struct{}) {
	e.looked = make(chan struct{})
	select {
	case h.errands <- e:
	default: // many are waiting, and an answer can do without
		close(e.looked)
	}
	return e.looked
}

// LookAt has git asked about some folders in the background.
func (h *Handler) LookAt(dirs []string) (looked <-chan struct{}) { return h.send(errand{dirs: dirs}) }

// prepare has what a session will need read in the background.
func (h *Handler) prepare(r *request) (looked <-chan struct{}) {
	return h.send(errand{dirs: []string{r.dir}, scope: new(r.scope())})
}

// Prepare runs errands, reads what a hook had to leave, and at each tick sees whether a checkout in use has changed.
func (h *Handler) Prepare(ctx context.Context, ticks <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			h.Memory.LookAtCheckouts(ctx)
		case left := <-h.Memory.LeftUnread():
			h.Memory.Prepare(ctx, left.Scope, left.Dir)
		case e := <-h.errands:
			h.Memory.LookAtCheckouts(ctx, e.dirs...)
			if close(e.looked); e.scope != nil {
				h.Memory.Prepare(ctx, *e.scope, e.dirs[0])
			}
		}
	}
}

// begin readies a new session, and returns the banner for the person.
func (h *Handler) begin(ctx context.Context, r *request) string {
	if r.off != "" {
		return ""
	}
	if looked := h.prepare(r); h.Memory.CheckoutChanged(r.dir) {
		select {
		case <-looked:
		case <-ctx.Done():
		case <-time.After(gitWait):
		}
	}
	if !r.settings.Banner {
		return ""
	}
	return banner(h.Memory.Holdings(r.opening(nil)))
}

func banner(has recall.Holdings) string {
	var parts []string
	for _, part := range []struct {
		n    int
		noun string
	}{{has.Sessions, "earlier session"}, {has.Notes, "note"}, {has.Open, "open item"}} {
		if part.n > 0 {
			parts = append(parts, english.Plural(part.n, part.noun, ""))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	text := "gander: " + english.WordSeries(parts, "and") + " in this project"
	if has.Open > 0 {
		return text + " (`gander sessions` lists them)"
	}
	return text
}
