//go:build linux

package bench

import (
	"context"
	"log/slog"
	"os"
	"runtime"
	"testing"
	"time"

	"gander/recall"
	"gander/recall/history"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// BenchmarkFirstIndex indexes the usual store in this process, for -cpuprofile.
// Each round also reads the store once, as the baseline.
func BenchmarkFirstIndex(b *testing.B) {
	corpus := gt.ReadCorpus(b)
	defer runtime.KeepAlive(corpus) // on a small heap the baseline would be mostly collecting
	path := generate(b, corpus, 1000)
	var reading, indexing time.Duration
	for b.Loop() {
		dir := b.TempDir()
		reading += timed(func() { readEverything(b, path) })
		indexing += timed(func() {
			memory, err := recall.Open(recall.Config{
				Dir: dir, LiveDatabase: path, Locations: history.Locations{Databases: []string{path}}, Log: slog.Default(), Now: time.Now,
			})
			expect.NoError(b, err)
			expect.NoError(b, memory.CatchUp(context.Background(), recall.Look))
			expect.NoError(b, memory.Close())
		})
		expect.NoError(b, os.RemoveAll(dir))
	}
	b.ReportMetric(float64(indexing)/float64(reading), "×read")
}
