//go:build linux

// Package bench measures the real programs on generated stores, each figure
// beside a baseline from the same run. It reads /proc, so it needs Linux.
package bench

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/hookshim"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestMain(m *testing.M) { rig.Main(m) }

// size is a store, and the targets that differ with it.
type size struct {
	name                       string
	sessions                   int
	median, p95, settled, peak float64
}

// run is one store being measured.
type run struct {
	*rig.Home
	b *testing.B
	size
	corpus *gt.Corpus
	random *rand.Rand
	asked  int
	// folder is that of every session, or "" if they are spread over projects.
	folder string
}

// newHome has the programs copied into it, as the README says. Linux holds a file that a linker
// has only just written in smaller pieces than any other, which makes each start of it 0.1 ms slower.
func newHome(b *testing.B) *rig.Home {
	h := rig.New(b)
	bin := h.Project(".local/bin")
	h.Must("", "sh", "-c", `cp "$0"/* "$1" && sync`, h.Bin, bin)
	h.Bin = bin
	return h
}

func BenchmarkTargets(b *testing.B) {
	corpus := gt.ReadCorpus(b)
	var catchUps []time.Duration
	for _, s := range []size{{"usual", 1000, 2.5, 5, 60, 120}, {"large", 10_000, 3, 6, 250, 400}} {
		b.Run(s.name, func(b *testing.B) {
			r := &run{Home: newHome(b), b: b, size: s, corpus: corpus, random: rand.New(rand.NewPCG(2, 2))}
			if catchUps = append(catchUps, r.measure()); len(catchUps) == 2 {
				r.ratio("Catching up, large against usual", catchUps[1], catchUps[0], 2)
			}
		})
	}
	for _, shape := range []struct {
		name    string
		measure func(*run)
	}{
		{"agents", (*run).measureAgents}, {"turns", (*run).measureTurns}, {"tools", (*run).measureTools}, {"pasted", (*run).measurePasted},
		{"crowded", (*run).measureOneProject}, {"unrepeated", (*run).measureUnrepeated},
	} {
		b.Run(shape.name, func(b *testing.B) {
			shape.measure(&run{Home: newHome(b), b: b, size: size{settled: 250}, corpus: corpus, random: rand.New(rand.NewPCG(3, 3))})
		})
	}
}

func (r *run) row(name, measured, baseline string, value, target float64, unit string) {
	verdict := "met"
	if value > target {
		verdict = "MISSED"
		r.b.Fail()
	}
	fmt.Printf("%-40s %10s %12s %8.2f%-3s target %g%s, %s\n", name, measured, baseline, value, unit, target, unit, verdict)
}

func (r *run) ratio(name string, measured, baseline time.Duration, target float64) {
	show := func(d time.Duration) string { return d.Round(10 * time.Microsecond).String() }
	r.row(name, show(measured), show(baseline), float64(measured)/float64(baseline), target, "×")
}

func timed(f func()) time.Duration {
	began := time.Now()
	f()
	return time.Since(began)
}

func percentile(times []time.Duration, p int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*p/100]
}

func (r *run) measure() (catchUp time.Duration) {
	r.Write(r.Layout().Agents(), strings.Repeat("A line of the user's own guidance.\n", 30))
	r.Install()
	r.startOver()
	r.copyStore(r.sessions)
	stored := folderSize(filepath.Dir(r.StorePath()))
	fmt.Printf("\n%s: %d sessions, %.0f MB\n%-40s %10s %12s\n", r.name, r.sessions, stored, "", "measured", "baseline")

	var reads, firsts, restarts []time.Duration
	var peak, onDisk float64
	for range 3 {
		r.startOver()
		reads = append(reads, timed(func() { readEverything(r.b, r.StorePath()) }))
		firsts = append(firsts, timed(func() { r.Gander("index") }))
		peak, onDisk = max(peak, r.memory("VmHWM")), folderSize(r.Client().Paths.Data)
		r.Gander("service", "stop")
		restarts = append(restarts, timed(func() { r.Gander("index") }))
	}
	expect.Equal(r.b, r.Status().Index.Messages, 100*r.sessions)
	r.ratio("First index", percentile(firsts, 50), percentile(reads, 50), 6)
	r.ratio("Restart", percentile(restarts, 50), percentile(reads, 50), 0.5)
	r.row("Peak memory in the first index", "", "", peak, r.peak, " MB")

	r.startOver()
	r.Gander("service", "start")
	during, _, _ := r.prompts(func(int) bool { return !r.Status().Index.Checked.IsZero() })
	r.Gander("index")
	r.row("Size on disk", fmt.Sprintf("%.0f MB", onDisk), fmt.Sprintf("%.0f MB", stored), 100*onDisk/stored, 20, "%")

	const samples = 500
	hooks, cats, hits := r.prompts(func(n int) bool { return n >= samples })
	r.ratio("Prompt hook, median", percentile(hooks, 50), percentile(cats, 50), r.median)
	r.ratio("Prompt hook, 95th percentile", percentile(hooks, 95), percentile(cats, 50), r.p95)
	r.ratio(fmt.Sprintf("The same, in a first index (n=%d)", len(during)), percentile(during, 50), percentile(cats, 50), 5)
	fmt.Printf("%d of %d prompts wrote both files\n", hits, len(hooks))
	catchUp = r.catchUp()
	r.idle()
	if r.name == "large" {
		r.pages()
	}
	r.coldProjects()
	return catchUp
}

func (r *run) copyStore(sessions int) {
	r.Must("", "sh", "-c", `mkdir -p "${1%/*}" && cp "$0" "$1" && sync`, generate(r.b, r.corpus, sessions), r.StorePath())
}

func (r *run) startOver() {
	r.Gander("service", "stop")
	expect.NoError(r.b, os.RemoveAll(r.Client().Paths.Data))
}

func (r *run) memory(field string) float64 { return rig.Memory(r.b, r.Status().Daemon.PID, field) }

func readEverything(b *testing.B, store string) {
	db, err := sql.Open("sqlite", "file:"+store+"?mode=ro")
	expect.NoError(b, err)
	rows, err := db.Query(`SELECT content_json FROM messages`)
	expect.NoError(b, err)
	var content sql.RawBytes
	for err == nil && rows.Next() { // expect would add a tenth to the baseline
		err = rows.Scan(&content)
	}
	expect.NoError(b, errors.Join(err, rows.Err(), db.Close()))
}

// prompts times first prompts under the wrapper, and `sh -c cat` on the same
// input, until enough says so.
func (r *run) prompts(enough func(n int) bool) (hooks, cats []time.Duration, hits int) {
	for n := 0; n == 0 || n%10 != 0 || !enough(n); n++ {
		hook, cat, hit := r.promptAbout(r.random.IntN(r.sessions))
		if hooks, cats = append(hooks, hook), append(cats, cat); hit {
			hits++
		}
	}
	return hooks, cats, hits
}

// promptAbout times one, in a session's project and on its subject. hit says that both files were written.
func (r *run) promptAbout(about int) (hook, cat time.Duration, hit bool) {
	r.asked++
	moim := delivery.NewFiles(r.Client().Env, r.Client().Paths).PrivatePath(1)
	event := hookshim.Event{Name: hookshim.UserPromptSubmit, SessionID: fmt.Sprint("new", r.asked), Message: prompt(r.b, r.Store(), r.random, about)}
	session := r.Open(event.SessionID, cmp.Or(r.folder, projectDir(r.b, about)), "GOOSE_MOIM_MESSAGE_FILE="+moim)
	defer session.Fire(hookshim.SessionEnd)
	hook, cat = r.beside(session, event)
	return hook, cat, r.Read(moim) != "" && strings.Contains(r.Agents(), "gander:start")
}

// coldProjects times each project's first prompt after a restart, which has to read its corrections and its latest sessions.
func (r *run) coldProjects() {
	r.Gander("service", "stop")
	r.Gander("index")
	var hooks []time.Duration
	for project := range projects {
		hook, _, _ := r.promptAbout(project)
		hooks = append(hooks, hook)
	}
	fmt.Printf("%-40s %10s\n", "A project's first prompt, median", percentile(hooks, 50).Round(10*time.Microsecond))
}

// catchUp is the time from a new turn's commit until the index has it.
func (r *run) catchUp() time.Duration {
	time.Sleep(3 * time.Second) // so that the prompts' sessions are no longer new
	var times []time.Duration
	for range 41 {
		r.Store().Append(fmt.Sprint("s", r.random.IntN(r.sessions)), turn(r.corpus, r.random))
		times = append(times, timed(func() {
			_, err := daemon.IndexOp.Call(r.Client(), time.Time{}, daemon.Index{})
			expect.NoError(r.b, err)
		}))
		time.Sleep(100 * time.Millisecond)
	}
	expect.Equal(r.b, r.Status().Index.Messages, 100*r.sessions+10*len(times))
	fmt.Printf("%-40s %10s\n", "Catching up on one turn", percentile(times, 50).Round(10*time.Microsecond))
	return percentile(times, 50)
}

func (r *run) idle() {
	pid, paths := r.Status().Daemon.PID, r.Client().Paths
	usage := func() (cpu time.Duration, files string) {
		return r.costOf(pid).cpu, r.Must("", "find", paths.Data, paths.State, r.Layout().Config, "-printf", "%p %T@ %s\n")
	}
	time.Sleep(20 * time.Second)
	r.row("Resident memory, settled", "", "", rig.Memory(r.b, pid, "VmRSS"), r.settled, " MB")
	cpuBefore, before := usage()
	time.Sleep(time.Minute)
	cpuAfter, after := usage()
	r.row("CPU in an idle minute", "", "", float64((cpuAfter-cpuBefore).Microseconds())/1000, 20, " ms")
	expect.Equal(r.b, after, before) // no file was written
}

func folderSize(dir string) (megabytes float64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			megabytes += float64(info.Size()) / 1e6
		}
		return nil
	})
	return megabytes
}
