//go:build linux

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"gander/daemon"
	"gander/testdata/support/agenttest"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

const (
	gigabyte     = 1e9
	turnsOfUsual = 20
)

// measureAgents measures a gigabyte of other agents' transcripts.
func (r *run) measureAgents() {
	r.Install()
	r.startOver()
	begin := func(agent string, n int) *agenttest.Session {
		return agenttest.Start(r.b, agent, r.Dir, fmt.Sprintf("%08x-0000-4000-8000-000000000000", n), r.Project(fmt.Sprint("project", n%projects)), time.Now().Add(-time.Duration(n)*time.Hour))
	}
	// The three that grow come first, and so are the oldest files.
	small, large, long := r.fill(begin("claude-code", 0), turnsOfUsual, 0), r.fill(begin("claude-code", 1), turnsOfUsual, 5<<20), r.fill(begin("claude-code", 2), 100*turnsOfUsual, 0)
	paths := []string{small.Path, large.Path, long.Path}
	for n, size := len(paths), folderSize(r.Dir)*1e6; size < gigabyte; n++ {
		s := r.fill(begin([]string{"claude-code", "codex", "gemini-cli"}[n%3], n), turnsOfUsual, 0)
		if n%4 == 0 {
			r.fill(s, 1, 2<<20+r.random.IntN(6<<20))
		}
		paths, size = append(paths, s.Path), size+folderSize(s.Path)*1e6
	}
	r.Must("", "sync")
	r.Write(r.Client().Paths.Settings(), "sources: [claude-code, codex, opencode, gemini-cli]\n")
	fmt.Printf("\nother agents: %d sessions, %.0f MB\n%-36s %10s %12s\n", len(paths), folderSize(r.Dir), "", "measured", "baseline")

	var passes, firsts []time.Duration
	var peak float64
	for range 3 {
		r.startOver()
		passes = append(passes, timed(func() { r.validate(paths) }))
		firsts = append(firsts, timed(func() { r.Gander("index") }))
		peak = max(peak, r.memory("VmHWM"))
	}
	expect.Equal(r.b, r.Status().Index.Sessions, len(paths))
	r.ratio("First index", percentile(firsts, 50), percentile(passes, 50), 3)
	r.row("Peak memory in the first index", "", "", peak, 300, " MB")

	var costs [3][]time.Duration
	for range 21 {
		for i, s := range []*agenttest.Session{small, large, long} {
			r.fill(s, 1, 0)
			costs[i] = append(costs[i], timed(func() {
				_, err := daemon.IndexOp.Call(r.Client(), time.Time{}, daemon.Index{})
				expect.NoError(r.b, err)
			}))
			time.Sleep(50 * time.Millisecond)
		}
	}
	r.ratio(fmt.Sprintf("A turn in a file of %.0f MB", folderSize(large.Path)), percentile(costs[1], 50), percentile(costs[0], 50), 1.5)
	r.ratio("The same, after 2,000 turns", percentile(costs[2], 50), percentile(costs[0], 50), 1.5)
	r.idle()
}

// fill adds turns of four commands. Each ends with a record that no reader wants, and
// that makes up four fifths of it as in real files. With dump, one more command puts out that many bytes.
func (r *run) fill(s *agenttest.Session, turns, dump int) *agenttest.Session {
	for range turns {
		s.Ask(r.corpus.Prose(r.random, 150+r.random.IntN(300)))
		for range 4 {
			s.Run("go test ./"+append(strings.Fields(r.corpus.Code(r.random, 80)), "main")[0], r.corpus.Code(r.random, 1024), r.random.IntN(10)/9)
		}
		if dump > 0 {
			s.Run("cat dump.log", strings.Repeat(r.corpus.Code(r.random, 64<<10), dump>>16), 0)
		}
		s.Say(r.corpus.Prose(r.random, 300+r.random.IntN(900)))
		s.Append(`{"type":"api-request-blob","message":{"role":"user","content":` + gt.JSON(r.corpus.Code(r.random, 32<<10)) + "}}\n")
	}
	return s
}

func (r *run) validate(paths []string) {
	for _, path := range paths {
		text, err := os.ReadFile(path)
		expect.NoError(r.b, err)
		for line := range bytes.Lines(text) {
			if !json.Valid(line) {
				r.b.Fatalf("%s has a line that is not JSON", path)
			}
		}
	}
}
