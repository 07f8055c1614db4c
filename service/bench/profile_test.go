//go:build linux

package bench

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"gander/recall"
	"gander/recall/expect"
	gt "gander/recall/goosetest"
	"gander/recall/history"
)

// BenchmarkFirstIndex indexes the usual store in this process, for -cpuprofile.
func BenchmarkFirstIndex(b *testing.B) {
	path := generate(b, gt.ReadCorpus(b), 1000)
	for b.Loop() {
		memory, err := recall.Open(recall.Config{
			Dir: b.TempDir(), LiveDatabase: path, Locations: history.Locations{Databases: []string{path}}, Log: slog.Default(), Now: time.Now,
		})
		expect.NoError(b, err)
		expect.NoError(b, memory.CatchUp(context.Background(), recall.Look))
		expect.NoError(b, memory.Close())
	}
}
