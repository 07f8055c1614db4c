package hooks

import (
	"context"
	"time"

	"gander/daemon/internal/worker"
)

// Sweep takes a block out as soon as it has been read, while that matters.
func (h *Handler) Sweep(ctx context.Context) {
	const every, longest = 25 * time.Millisecond, 5 * time.Second
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.sweeps:
		}
		// A block that is still unread after that is left to the daemon's ticks.
		for began := time.Now(); h.Board.Sweep() && time.Since(began) < longest && worker.Sleep(ctx, every); {
		}
	}
}
