package daemon

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"gander/recall"
)

const (
	// gatherHints lets a burst of writes become one catch-up, and keeps it out
	// of the way of the hook that follows a new session's row.
	gatherHints = 100 * time.Millisecond
	// lookAgain follows a change, since the event comes before its commit.
	lookAgain = 250 * time.Millisecond
	// restShare is how many times as long as a catch-up took the follower
	// rests after it, up to maxRest, while goose writes without pause.
	restShare = 5
	maxRest   = time.Second
	// heavyPass is a catch-up after which memory is handed back.
	heavyPass = 100 * time.Millisecond
)

// follower runs every catch-up, one at a time.
type follower struct {
	memory *recall.Memory
	log    *slog.Logger
	hints  chan struct{}
	urgent chan struct{}
	first  *pass
	// before runs ahead of each catch-up.
	before func() error

	mu   sync.Mutex
	next *pass
}

// pass is one catch-up, which any number may wait for.
type pass struct {
	effort recall.Effort
	done   chan struct{}
	err    error
}

func newFollower(memory *recall.Memory, log *slog.Logger, before func() error) *follower {
	f := &follower{memory: memory, log: log, before: before, hints: make(chan struct{}, 1), urgent: make(chan struct{}, 1), next: &pass{done: make(chan struct{})}}
	f.first = f.request(recall.Look)
	return f
}

// hint says that something may have changed.
func (f *follower) hint() { nudge(f.hints) }

// request returns a catch-up that has not yet begun, and starts it at once.
func (f *follower) request(effort recall.Effort) *pass {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.next.effort = max(f.next.effort, effort)
	nudge(f.urgent)
	return f.next
}

// await waits for a pass, but no longer than limit, and never for a long one.
func (f *follower) await(ctx context.Context, p *pass, limit time.Duration) {
	const every = 5 * time.Millisecond
	for deadline := time.Now().Add(limit); time.Now().Before(deadline) && !f.memory.Busy(); {
		select {
		case <-p.done:
			return
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
	}
}

func (f *follower) run(ctx context.Context) {
	var again <-chan time.Time
	var rested time.Time
	var logged string
	for {
		select {
		case <-f.urgent:
		case <-again:
		case <-ctx.Done():
			return
		case <-f.hints:
			select {
			case <-f.urgent:
			case <-ctx.Done():
				return
			case <-time.After(max(gatherHints, time.Until(rested))):
			}
		}
		began := time.Now()
		err := f.catchUp(ctx)
		took := time.Since(began)
		if message := errorText(err); message != logged && ctx.Err() == nil {
			logged = message
			if err != nil {
				f.log.Error("catching up", "error", err)
			} else {
				f.log.Info("caught up again")
			}
		}
		if took > heavyPass {
			debug.FreeOSMemory()
		}
		rested, again = time.Now().Add(min(maxRest, restShare*took)), nil
		if f.memory.Unsettled() {
			again = time.After(max(lookAgain, time.Until(rested)))
		}
	}
}

func (f *follower) catchUp(ctx context.Context) error {
	f.mu.Lock()
	p := f.next
	f.next = &pass{done: make(chan struct{})}
	f.mu.Unlock()
	defer close(p.done)
	p.err = errors.New("indexing hit a bug, which the daemon's log describes") // unless it returns
	p.err = errors.Join(f.before(), f.memory.CatchUp(ctx, p.effort))
	return p.err
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
