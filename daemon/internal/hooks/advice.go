package hooks

import (
	"context"
	"fmt"
	"slices"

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
	if r.off != "" || !r.settings.Fixes || r.Database == nil {
		return hookshim.Verdict{}
	}
	rows, stopping := toolRows, next == ""
	if stopping {
		rows = stopRows
	}
	turn, err := r.Database.Turn(r.Live.ID, rows)
	if err != nil || !slices.ContainsFunc(turn, func(e history.Entry) bool { return e.Status == history.Failed }) {
		return hookshim.Verdict{}
	}
	h.warm(ctx)
	advice, ok := h.Memory.AdviseWithin(recall.Search{Scope: r.scope(), Except: r.Live.ID, Forbids: r.forbids}, turn, next)
	if !ok || stopping && h.wantsAFailure(r) {
		return hookshim.Verdict{}
	}
	h.advising.Lock() // tool calls come in parallel
	defer h.advising.Unlock()
	c := h.Journal.Conversation(r.Live.Key, r.project)
	marks := []string{fmt.Sprint("error ", token.Exact("error", advice.Signature))}
	if stopping {
		marks = append(marks, stoppedOnce)
	}
	if c.Advised(marks...) {
		return hookshim.Verdict{}
	}
	c.MarkAdvised(marks...)
	if !h.Journal.Update(c, r.began()) || h.Journal.Flush() != nil {
		return hookshim.Verdict{}
	}
	reason := advice.Reason(!stopping)
	h.logRefusal(r, reason, &advice)
	return hookshim.Verdict{Reason: reason}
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
