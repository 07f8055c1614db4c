//go:build linux

package bench

import (
	"context"
	"log/slog"
	"math/rand/v2"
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

// BenchmarkRecall is a first prompt's work in this process, for -cpuprofile.
func BenchmarkRecall(b *testing.B) {
	const sessions = 1000
	path := generate(b, gt.ReadCorpus(b), sessions)
	memory, err := recall.Open(recall.Config{Dir: b.TempDir(), Locations: history.Locations{Databases: []string{path}}, Log: slog.New(slog.DiscardHandler), Now: time.Now})
	expect.NoError(b, err)
	defer func() { expect.NoError(b, memory.Close()) }()
	expect.NoError(b, memory.CatchUp(context.Background(), recall.Look))
	store, r := gt.Open(b, path), rand.New(rand.NewPCG(2, 2))
	prompts := make([]recall.Prompt, sessions)
	for i := range prompts {
		prompts[i] = recall.Prompt{Text: prompt(b, store, r, i), Scope: recall.Scope{Projects: []string{projectDir(b, i)}}, Dir: projectDir(b, i), Strictness: recall.Normal, Budget: 1250}
	}
	for i := 0; b.Loop(); i++ {
		p := prompts[i%sessions]
		memory.Recall(p)
		memory.BriefFor(recall.Opening{Scope: p.Scope, Dir: p.Dir, Budget: 1000})
	}
}
