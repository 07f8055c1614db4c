package hooks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"gander/daemon/internal/link"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/token"
)

const (
	// How far back in a turn each hook looks for a failure. The tool hook runs
	// at every call, and only cares for what has just happened.
	toolRows, stopRows = 10, 200
	// promptRows is how far back to look for what the person asked.
	promptRows = 2000
	// stoppedOnce marks a turn whose Stop has been blocked.
	stoppedOnce = "stop"
)

func (h *Handler) judgeTool(ctx context.Context, r *request) hookshim.Verdict {
	switch {
	case r.Refusal != "":
		h.logRefusal(r, r.Refusal, nil)
		return hookshim.Verdict{Reason: r.Refusal}
	case r.Event.Name == hookshim.PreToolUse && r.Event.Tool() == "shell" && r.Event.ToolInput.Command != "":
		return h.advise(ctx, r, r.Event.ToolInput.Command)
	}
	return hookshim.Verdict{}
}

// advise blocks with a known fix: at Stop, or before next is run again. It does
// so once for an error in a session, and once at Stop in a turn. It blocks only
// when that has been written down, so that no restart can make it repeat.
func (h *Handler) advise(ctx context.Context, r *request, next string) hookshim.Verdict {
	rows, stopping := toolRows, next == ""
	if stopping {
		rows = stopRows
	}
	advice, ok := h.knownFix(ctx, r, rows, next)
	if !ok {
		return hookshim.Verdict{}
	}
	marks := []string{errorMark(advice)}
	if stopping {
		marks = append(marks, stoppedOnce)
	}
	if !h.once(r, marks, func() bool { return true }) {
		return hookshim.Verdict{}
	}
	reason := advice.Reason(!stopping)
	h.logRefusal(r, reason, &advice)
	return hookshim.Verdict{Reason: reason}
}

func (r *request) wantsFixes() bool { return r.off == "" && r.settings.Fixes && r.Database != nil }

// knownFix is for the failure that the turn's last rows have not resolved.
func (h *Handler) knownFix(ctx context.Context, r *request, rows int, next string) (recall.Advice, bool) {
	if !r.wantsFixes() || next != "" && h.Follower.Started() && !h.Memory.MayNeedFix(r.scope(), next, true) {
		return recall.Advice{}, false
	}
	turn, err := r.Database.Turn(r.Live.ID, rows)
	if err != nil || !slices.ContainsFunc(turn, func(e history.Entry) bool { return e.Status == history.Failed }) {
		return recall.Advice{}, false
	}
	h.warm(ctx)
	advice, ok := h.Memory.AdviseWithin(recall.Search{Scope: r.scope(), Except: r.Live.ID, Forbids: r.forbids}, turn, next)
	return advice, ok && (next != "" || !h.wantsAFailure(r))
}

func errorMark(advice recall.Advice) string {
	return fmt.Sprint("error ", token.Exact("error", advice.Signature))
}

// once gives advice unless the session has one of its marks, and reports whether it was
// given and the marks written down.
func (h *Handler) once(r *request, marks []string, give func() bool) bool {
	h.advising.Lock() // tool calls come in parallel
	defer h.advising.Unlock()
	if c := h.Journal.Conversation(r.Live.Key, r.project); c.Advised(marks...) || !give() {
		return false
	}
	c := h.Journal.Conversation(r.Live.Key, r.project)
	c.MarkAdvised(marks...)
	return h.Journal.Update(c, r.began()) && h.Journal.Flush() == nil
}

// awaitResult arranges for Listing after a command that may have met a known error. Its own
// hook is told no output, and comes before goose has stored any.
func (h *Handler) awaitResult(ctx context.Context, r *request) {
	event := r.Event
	if event.Name != hookshim.PreToolUse && event.Tool() == "shell" && r.wantsFixes() &&
		h.Memory.MayNeedFix(r.scope(), event.ToolInput.Command, event.Name == hookshim.PostToolUseFailure) {
		h.Board.Summon(ctx, r.Name)
	}
}

// Listing puts the fix for an error that has just been stored into the request that goose is making.
func (h *Handler) Listing(ctx context.Context, hello link.Hello) (none struct{}, err error) {
	begun := time.Now()
	r := h.newRequest(hookshim.Hook{Event: hookshim.Event{Name: hookshim.PostToolUseFailure, SessionID: hello.Session}, Goose: hello.Goose, Started: begun.UnixNano()})
	advice, ok := h.knownFix(ctx, r, toolRows, "")
	if !ok {
		return none, nil
	}
	line := advice.Line() + "\n"
	extend := func(block string) string { return cmp.Or(block, recall.Frame(r.project)) + line }
	if h.once(r, []string{errorMark(advice)}, func() bool { return h.Board.Add(ctx, r.Name, begun, extend) }) {
		h.logFix(r, line, advice)
	}
	return none, nil
}

// wantsAFailure errs towards yes, which only lets the turn end.
func (h *Handler) wantsAFailure(r *request) bool {
	prompts, err := r.Database.Prompts(r.Live.ID, promptRows)
	return err != nil || h.Memory.WantsAFailure(prompts)
}

// newTurn lets Stop be blocked again.
func (h *Handler) newTurn(r *request) {
	c := h.Journal.Conversation(r.Live.Key, r.project)
	if c.UnmarkAdvised(stoppedOnce) {
		h.Journal.Update(c, r.began())
	}
}
