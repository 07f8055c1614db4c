package daemon

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"gander/daemon/internal/resident"
	"gander/daemon/internal/server"
	"gander/daemon/internal/worker"
)

// keepHouse does what no event announces. It passes each tick on, so that an
// idle daemon wakes once for all of it.
func (d *daemon) keepHouse(ctx context.Context, socket *server.Server, gitTicks chan struct{}, ticks ...chan struct{}) {
	lock, _ := os.Stat(d.paths.Lock()) // it is held
	var expired time.Time
	var lastServed int64
	var busy bool
	quiet := 0 // ticks
	for worker.Sleep(ctx, tickEvery) {
		// With the lock file gone another daemon could start beside this one.
		if now, err := os.Stat(d.paths.Lock()); err != nil || !os.SameFile(lock, now) {
			d.log.Warn("the lock file was removed")
			d.stop()
			return
		}
		if served := socket.Served(); served != lastServed {
			lastServed, busy, quiet = served, true, 0
		} else if busy { // hand memory back once, when things have gone quiet
			busy = false
			d.memory.Tidy()
			runtime.GC() // a sync.Pool is emptied only by the second
			debug.FreeOSMemory()
			if len(d.board.OpenSessions()) == 0 && !d.board.Working("") { // or the next hook would pay for it
				resident.UnmapProgram()
			}
		}
		socket.Mend()
		d.settings.get()
		d.board.Sweep()
		d.files.SweepPrivate()
		d.links.Dial(ctx)
		for _, tick := range ticks {
			worker.Nudge(tick)
		}
		// With no session open, the checkouts can wait. One that starts has its own looked at.
		const soon, seldom = 3, 12
		if quiet++; quiet <= soon || quiet%seldom == 0 || len(d.board.OpenSessions()) > 0 {
			worker.Nudge(gitTicks)
		}
		d.follower.Tick()
		if time.Since(expired) > time.Hour {
			if err := d.memory.ExpireDeleted(); err != nil {
				d.log.Warn("expiring deleted sessions", "error", err)
			}
			expired = time.Now()
		}
	}
}
