package worker

import (
	"bytes"
	"context"
	"log/slog"
	"testing"

	"gander/daemon/internal/logfile"
	"gander/testdata/support/expect"
)

func TestAWorkerThatPanicsIsLoggedAndStartedAgain(t *testing.T) {
	var log bytes.Buffer
	runs := 0
	Supervise(context.Background(), slog.New(logfile.Handler(&log, false)), "juggler", func(context.Context) {
		if runs++; runs == 1 {
			panic("dropped it")
		}
	})
	expect.Equal(t, runs, 2)
	expect.Holds(t, log.String(), "juggler", "dropped it")
}
