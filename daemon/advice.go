package daemon

import (
	"context"
	"fmt"
	"slices"

	"gander/hookshim"
	"gander/recall/history"
	"gander/recall/token"
)

const (
	// How far back in a turn each hook looks for a failure. The tool hook runs
	// at every call, and only cares for what has just happened.
	toolRows, stopRows = 10, 200
	// maxHelped bounds what is remembered of one session, which then gets no more.
	maxHelped = 200
	// stoppedOnce marks a turn whose Stop has been blocked.
	stoppedOnce = "stop"
)

func (d *daemon) judgeTool(ctx context.Context, v *visit) hookshim.Verdict {
	switch {
	case v.Refusal != "":
		d.logRefusal(v, v.Refusal, nil)
		return hookshim.Verdict{Reason: v.Refusal}
	case v.Event.Name == hookshim.PreToolUse && v.Event.Tool() == "shell" && v.Event.ToolInput.Command != "":
		return d.advise(ctx, v, v.Event.ToolInput.Command)
	}
	return hookshim.Verdict{}
}

// advise blocks with a known fix: at Stop, or before next is run again. It does
// so once for an error in a session, and once at Stop in a turn. It blocks only
// when that has been written down, so that no restart can make it repeat.
func (d *daemon) advise(ctx context.Context, v *visit, next string) hookshim.Verdict {
	if v.off != "" || !v.settings.Fixes || v.database == nil {
		return hookshim.Verdict{}
	}
	rows, stopping := toolRows, next == ""
	if stopping {
		rows = stopRows
	}
	turn, err := v.database.Turn(v.live.ID, rows)
	if err != nil || !slices.ContainsFunc(turn, func(e history.Entry) bool { return e.Status == history.Failed }) {
		return hookshim.Verdict{}
	}
	d.warm(ctx)
	advice, ok := d.memory.Advise(v.settings.Scope(v.project), v.live.ID, turn, next)
	if !ok {
		return hookshim.Verdict{}
	}
	d.advising.Lock() // tool calls come in parallel
	defer d.advising.Unlock()
	c := d.journal.conversation(v.live.Key, v.project)
	marks := []string{fmt.Sprint("error ", token.Exact("error", advice.Signature))}
	if stopping {
		marks = append(marks, stoppedOnce)
	}
	if len(c.Helped) >= maxHelped || slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(c.Helped, mark) }) {
		return hookshim.Verdict{}
	}
	c.Helped = append(c.Helped, marks...)
	d.journal.update(c)
	if d.journal.flush() != nil {
		return hookshim.Verdict{}
	}
	reason := advice.Reason(!stopping)
	d.logRefusal(v, reason, &advice)
	return hookshim.Verdict{Reason: reason}
}

// newTurn lets Stop be blocked again.
func (d *daemon) newTurn(v *visit) {
	c := d.journal.conversation(v.live.Key, v.project)
	if i := slices.Index(c.Helped, stoppedOnce); i >= 0 {
		c.Helped = slices.Delete(c.Helped, i, i+1)
		d.journal.update(c)
	}
}
