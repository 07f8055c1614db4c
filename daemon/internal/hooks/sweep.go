package hooks

import (
	"context"
	"time"

	"gander/daemon/internal/worker"
)

// Hint says that a turn may have moved on, or a file been saved.
func (h *Handler) Hint() { worker.Nudge(h.sweeps) }

// Sweep sweeps the Board after each hint, and for as long as it asks.
func (h *Handler) Sweep(ctx context.Context) {
	// The first rest lets the write that caused the hint be committed.
	const first, later = 50 * time.Millisecond, 250 * time.Millisecond
	var again <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-again:
		case <-h.sweeps:
			worker.Sleep(ctx, first)
		}
		if again = nil; h.Board.Sweep() {
			again = time.After(later)
		}
	}
}
