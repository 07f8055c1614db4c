package daemon

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"gander/daemon/internal/server"
	"gander/daemon/internal/worker"
	"gander/recall"
)

// keepHouse does what no event announces. It passes each tick on, so that an
// idle daemon wakes once for all of it.
func (d *daemon) keepHouse(ctx context.Context, socket *server.Server, ticks ...chan struct{}) {
	lock, _ := os.Stat(d.paths.Lock()) // it is held
	var expired time.Time
	var lastServed int64
	var busy bool
	for worker.Sleep(ctx, tickEvery) {
		// With the lock file gone another daemon could start beside this one.
		if now, err := os.Stat(d.paths.Lock()); err != nil || !os.SameFile(lock, now) {
			d.log.Warn("the lock file was removed")
			d.stop()
			return
		}
		if served := socket.Served(); served != lastServed {
			lastServed, busy = served, true
		} else if busy { // hand memory back once, when things have gone quiet
			busy = false
			debug.FreeOSMemory()
		}
		socket.Mend()
		d.settings.get()
		d.board.Sweep()
		d.files.SweepPrivate()
		d.links.Dial(ctx)
		for _, tick := range ticks {
			worker.Nudge(tick)
		}
		d.follower.Request(recall.IfChanged)
		if time.Since(expired) > time.Hour {
			if err := d.memory.ExpireDeleted(); err != nil {
				d.log.Warn("expiring deleted sessions", "error", err)
			}
			expired = time.Now()
		}
	}
}
