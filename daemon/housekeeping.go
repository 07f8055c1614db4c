package daemon

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"gander/recall"
)

// keepHouse does what no event announces. It passes each tick on, so that an
// idle daemon wakes once for all of it.
func (d *daemon) keepHouse(ctx context.Context, server *server, ticks chan struct{}) {
	lock, _ := os.Stat(d.paths.Lock()) // it is held
	var expired time.Time
	var lastServed int64
	var busy bool
	for sleep(ctx, tickEvery) {
		// With the lock file gone another daemon could start beside this one.
		if now, err := os.Stat(d.paths.Lock()); err != nil || !os.SameFile(lock, now) {
			d.log.Warn("the lock file was removed")
			d.stop()
			return
		}
		if served := server.served.Load(); served != lastServed {
			lastServed, busy = served, true
		} else if busy { // hand memory back once, when things have gone quiet
			busy = false
			debug.FreeOSMemory()
		}
		server.mend()
		d.settings()
		d.board.Sweep()
		d.files.SweepPrivate()
		nudge(ticks)
		d.follower.request(recall.IfChanged)
		if time.Since(expired) > time.Hour {
			if err := d.memory.Kept.Expire(time.Now()); err != nil {
				d.log.Warn("expiring deleted sessions", "error", err)
			}
			expired = time.Now()
		}
	}
}

// sweep takes a block out as soon as it has been read, while that matters.
func (d *daemon) sweep(ctx context.Context) {
	const every = 25 * time.Millisecond
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.sweeps:
		}
		// A block that is still unread after a tick is left to the ticks.
		for began := time.Now(); d.board.Sweep() && time.Since(began) < tickEvery && sleep(ctx, every); {
		}
	}
}
