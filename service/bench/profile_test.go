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
			config := recall.Config{Dir: dir, LiveDatabase: path, Locations: history.Locations{Databases: []string{path}}, Log: slog.Default(), Now: time.Now}
			expect.NoError(b, open(b, config).Close())
		})
		expect.NoError(b, os.RemoveAll(dir))
	}
	b.ReportMetric(float64(indexing)/float64(reading), "×read")
}

// indexed is the usual store's memory, and a prompt about each of its sessions.
func indexed(b *testing.B) (*recall.Memory, recall.Config, []recall.Prompt) {
	const sessions = 1000
	path := generate(b, gt.ReadCorpus(b), sessions)
	config := recall.Config{Dir: b.TempDir(), Locations: history.Locations{Databases: []string{path}}, Log: slog.New(slog.DiscardHandler), Now: time.Now}
	store, r := gt.Open(b, path), rand.New(rand.NewPCG(2, 2))
	prompts := make([]recall.Prompt, sessions)
	for i := range prompts {
		prompts[i] = recall.Prompt{Text: prompt(b, store, r, i), Scope: recall.Scope{Projects: []string{projectDir(b, i)}}, Dir: projectDir(b, i), Strictness: recall.Normal, Budget: 1250}
	}
	return open(b, config), config, prompts
}

func open(b *testing.B, config recall.Config) *recall.Memory {
	memory, err := recall.Open(config)
	expect.NoError(b, err)
	expect.NoError(b, memory.CatchUp(context.Background(), recall.Look))
	return memory
}

func answer(memory *recall.Memory, p recall.Prompt) {
	memory.Recall(p)
	memory.BriefFor(recall.Opening{Scope: p.Scope, Dir: p.Dir, Budget: 1000})
}

// BenchmarkRecall is the work for a session's first prompt in this process, for -cpuprofile.
func BenchmarkRecall(b *testing.B) {
	memory, _, prompts := indexed(b)
	for i := 0; b.Loop(); i++ {
		answer(memory, prompts[i%len(prompts)])
	}
	expect.NoError(b, memory.Close())
}

// BenchmarkColdProject is BenchmarkRecall, in a project that has not been asked about since a restart.
func BenchmarkColdProject(b *testing.B) {
	memory, config, prompts := indexed(b)
	for i := 0; b.Loop(); i++ {
		if i%projects == 0 {
			b.StopTimer()
			expect.NoError(b, memory.Close())
			memory = open(b, config)
			b.StartTimer()
		}
		answer(memory, prompts[i%len(prompts)])
	}
	expect.NoError(b, memory.Close())
}
