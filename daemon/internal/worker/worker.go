// Package worker is what the daemon's long-lived goroutines share.
package worker

import (
	"context"
	"log/slog"
	"time"

	"github.com/sourcegraph/conc/panics"
)

// Supervise runs a worker until ctx ends, starting it again after a panic.
func Supervise(ctx context.Context, log *slog.Logger, name string, work func(context.Context)) {
	for !Try(log, name, func() { work(ctx) }) && Sleep(ctx, time.Second) {
	}
}

// Try runs some work, and reports whether it returned. A panic is logged.
func Try(log *slog.Logger, name string, work func()) bool {
	panicked := panics.Try(work)
	if panicked != nil {
		log.Error("panic", "worker", name, "value", panicked.Value, "stack", string(panicked.Stack))
	}
	return panicked == nil
}

// Sleep waits, and reports whether ctx is still alive.
func Sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-ctx.Done():
		return false
	case <-timer.C:
		return true
	}
}

// Nudge puts a signal in a one-slot channel, where it merges with any other.
func Nudge(signals chan struct{}) {
	select {
	case signals <- struct{}{}:
	default:
	}
}
