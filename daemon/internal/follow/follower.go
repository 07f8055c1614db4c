// Package follow decides when the memory catches up with the history.
//
// Every event is only a hint for one idempotent catch-up, so a lost one costs
// nothing but a delay, and a burst costs one.
package follow

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"gander/daemon/internal/worker"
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
	// turnRest is how long hints wait while goose is in mid-turn. Each catch-up costs a
	// commit, and whoever needs the new rows sooner asks for them.
	turnRest = 20 * time.Second
	// heavyPass is a catch-up after which memory is handed back.
	heavyPass = 100 * time.Millisecond
)

// Follower runs every catch-up, one at a time.
type Follower struct {
	memory *recall.Memory
	log    *slog.Logger
	hints  chan struct{}
	urgent chan struct{}
	first  *Pass
	around func() error
	// MidTurn, which must be set before Run, reports whether a goose is in one.
	MidTurn func() bool
	hurried atomic.Bool

	mu   sync.Mutex
	next *Pass
}

// Pass is one catch-up, which any number may wait for.
type Pass struct {
	effort recall.Effort
	done   chan struct{}
	err    error
}

// New returns a Follower whose first catch-up is due. around runs before and after each.
func New(memory *recall.Memory, log *slog.Logger, around func() error) *Follower {
	f := &Follower{memory: memory, log: log, around: around, hints: make(chan struct{}, 1), urgent: make(chan struct{}, 1), next: &Pass{done: make(chan struct{})}}
	f.first = f.Request(recall.Look)
	return f
}

// Hint says that something may have changed.
func (f *Follower) Hint() { worker.Nudge(f.hints) }

// Hurry is a Hint that does not wait for any goose's turn to end.
func (f *Follower) Hurry() {
	f.hurried.Store(true)
	f.Hint()
}

// Tick is for changes that no hint has announced.
func (f *Follower) Tick() {
	if f.MidTurn() {
		f.Hint()
	} else {
		f.Request(recall.IfChanged)
	}
}

// Request returns a catch-up that has not yet begun, and starts it at once.
func (f *Follower) Request(effort recall.Effort) *Pass {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.next.effort = max(f.next.effort, effort)
	worker.Nudge(f.urgent)
	return f.next
}

// Await waits for a pass, but no longer than limit, and never for a long one.
func (f *Follower) Await(ctx context.Context, p *Pass, limit time.Duration) {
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

// AwaitFirst is Await, for the first catch-up.
func (f *Follower) AwaitFirst(ctx context.Context, limit time.Duration) { f.Await(ctx, f.first, limit) }

// Started reports whether the first catch-up has ended.
func (f *Follower) Started() bool {
	select {
	case <-f.first.done:
		return true
	default:
		return false
	}
}

// Wait waits for a pass however long it takes, and returns its error, or ctx's.
func (p *Pass) Wait(ctx context.Context) error {
	select {
	case <-p.done:
		return p.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Run catches up whenever that is due, until ctx ends.
func (f *Follower) Run(ctx context.Context) {
	var again <-chan time.Time
	var rested time.Time
	logged := fmt.Sprint(nil)
	for {
		if !f.awaitDue(ctx, again, rested) {
			return
		}
		began := time.Now()
		err := f.catchUp(ctx)
		took := time.Since(began)
		if message := fmt.Sprint(err); message != logged && ctx.Err() == nil {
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

// awaitDue is false if ctx has ended.
func (f *Follower) awaitDue(ctx context.Context, again <-chan time.Time, rested time.Time) bool {
	var gathered, overdue <-chan time.Time
	for hints := f.hints; ; {
		select {
		case <-ctx.Done():
			return false
		case <-f.urgent:
			return true
		case <-overdue:
			return true
		case <-hints:
			hints, gathered = nil, time.After(max(gatherHints, time.Until(rested)))
			continue
		case <-again:
		case <-gathered:
		}
		if f.hurried.Swap(false) || !f.MidTurn() {
			return true
		}
		if hints = f.hints; overdue == nil {
			overdue = time.After(turnRest)
		}
	}
}

func (f *Follower) catchUp(ctx context.Context) error {
	f.mu.Lock()
	p := f.next
	f.next = &Pass{done: make(chan struct{})}
	f.mu.Unlock()
	defer close(p.done)
	p.err = errors.New("indexing hit a bug, which the daemon's log describes") // unless it returns
	p.err = errors.Join(f.around(), f.memory.CatchUp(ctx, p.effort), f.around())
	return p.err
}
