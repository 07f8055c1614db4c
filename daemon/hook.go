package daemon

import (
	"cmp"
	"context"
	"os"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/process"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall/history"
	"gander/recall/project"
)

const (
	// warmUp is how long after the daemon's start a hook waits for its first
	// catch-up. The hook that started it has nothing else to recall from.
	warmUp = 1200 * time.Millisecond
	// freshUp is how long a prompt waits for rows that have only just come.
	freshUp = 50 * time.Millisecond
)

// visit is one hook, with what is known of its session.
type visit struct {
	hookshim.Hook
	settings settings.Settings
	database *history.Database // nil if the session has no row
	live     history.Live
	project  string
	// off says why the session gets nothing from the history.
	off string
}

func (d *daemon) hook(ctx context.Context, h hookshim.Hook) (hookshim.Verdict, error) {
	started := time.Unix(0, h.Started)
	ctx, cancel := context.WithDeadline(ctx, started.Add(delivery.MaxWait))
	defer cancel()
	var verdict hookshim.Verdict
	switch h.Event.Name {
	case hookshim.SessionStart:
		if err := d.files.ClearOldHints(); err != nil {
			d.log.Warn("clearing old hints", "error", err)
		}
		d.warm(ctx)
	case hookshim.UserPromptSubmit:
		d.warm(ctx)
		d.prompt(ctx, d.visit(h))
		d.latencies.add(time.Since(started))
	case hookshim.PreToolUse, hookshim.PostToolUse, hookshim.PostToolUseFailure:
		v := d.visit(h)
		verdict = d.judgeTool(ctx, v)
		d.step(ctx, v, toolStep(v.Event, verdict.Reason != ""))
	case hookshim.Stop:
		v := d.visit(h)
		if verdict = d.advise(ctx, v, ""); verdict.Reason != "" {
			d.step(ctx, v, delivery.Reading) // the turn goes on
		} else {
			d.board.EndTurn(h.Event.SessionID)
		}
		d.follower.hint()
	case hookshim.SessionEnd:
		d.board.EndSession(h.Event.SessionID)
		d.follower.hint()
		if h.Goose.MOIMFile == d.files.PrivatePath(h.Goose.PID) {
			_ = os.Remove(h.Goose.MOIMFile) // or a sweep will
		}
	}
	if d.board.Crowded() {
		nudge(d.sweeps)
	}
	return verdict, nil
}

func (d *daemon) warm(ctx context.Context) {
	d.follower.await(ctx, d.follower.first, warmUp-time.Since(d.started))
}

func (d *daemon) visit(h hookshim.Hook) *visit {
	v := &visit{Hook: h, settings: d.settings().Settings}
	var err error
	v.database, v.live, err = d.memory.Live(h.Event.SessionID)
	dir := cmp.Or(v.live.Dir, h.Event.WorkingDir, h.Goose.Dir)
	v.project = project.Of(dir, d.home)
	if !process.Exists(v.Goose.PID) {
		v.Goose.PID = 0 // it is in another namespace
	}
	switch {
	case err != nil || dir == "":
		// Under goose acp the hook's own folder may be another project's.
		v.database, v.project, v.off = nil, "unknown: "+h.Event.SessionID, "goose's store cannot be read: run `gander doctor`"
	case d.paths.PausedIn(v.project):
		v.off = "gander is paused"
	case v.settings.Excludes(v.project, dir):
		v.off = "the settings exclude this project"
	}
	return v
}

// reader describes the session to the Board. goose stores the turn context, or
// in mid-turn the model's tool call, only after it has read its files. Its
// state machine stores them before, so there no row shows that it has read.
func (v *visit) reader() delivery.Reader {
	r := delivery.Reader{Session: v.Event.SessionID, Project: v.project, PID: v.Goose.PID}
	if database, id, first, after := v.database, v.live.ID, v.live.FirstRow, v.live.LastRow; database != nil && !v.Goose.StateMachine {
		r.HasRead = func() bool {
			progress, err := database.Progress(id, after)
			if err == nil && first != 0 && progress.FirstRow != first { // compaction stores old rows anew
				first, after = progress.FirstRow, progress.LastRow
				return false
			}
			return err == nil && (progress.TurnContext || progress.Answered)
		}
	}
	return r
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

func (d *daemon) step(ctx context.Context, v *visit, step delivery.Step) {
	d.board.Step(ctx, v.reader(), step, func() []delivery.Want {
		return wants(d.inspector.Inspect(v.Goose, v.live, v.settings.AllowTracked), "", "")
	})
}

// wants lists AGENTS.md, then the MOIM file if there is one.
func wants(reach delivery.Reach, agents, moim string) []delivery.Want {
	all := []delivery.Want{{Channel: reach.Agents, Body: agents}}
	if reach.MOIM.Path != "" {
		all = append(all, delivery.Want{Channel: reach.MOIM, Body: moim})
	}
	return all
}
