package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/goose"
	"gander/recall/internal/ingest"
	"gander/recall/internal/places"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// trial is a labelled prompt, and the matches that the gate has to judge.
type trial struct {
	gt.Line
	set     string
	half    int // of the data
	matches []labelled
}

type labelled struct {
	rank.Match
	relevant, onSubject bool
	echo                bool // it only asked the same thing
}

// trials replays a set in this process.
func trials(b *testing.B, name string, set gt.Set) (all []trial) {
	dir, store := b.TempDir(), gt.Open(b, filepath.Join(b.TempDir(), "sessions.db"))
	sources := []session.Source{goose.NewDatabase(store.Path)}
	data, _, err := storage.OpenUserData(dir)
	expect.NoError(b, err)
	list := session.NewSources(sources...)
	known, err := places.Open(places.Config{UserData: data, Now: time.Now})
	expect.NoError(b, err)
	c, err := catalogue.Open(catalogue.Config{Dir: dir, UserData: data, Places: known, Sources: list, Log: slog.Default(), Now: time.Now})
	expect.NoError(b, err)
	in := ingest.New(ingest.Config{Sources: list, Catalogue: c, Places: known, Now: time.Now})
	defer func() { expect.NoError(b, errors.Join(in.Close(), c.Close(), data.Close())) }()
	s, prompts := Searcher{c, query.NewAnalyzer(), time.Now}, len(set.Prompts())
	for _, line := range set.Lines {
		if line.Session != "" {
			store.AddLine(line, line.Project)
			continue
		}
		expect.NoError(b, in.CatchUp(context.Background(), ingest.Look))
		t := trial{Line: line, set: name, half: halfOf(name, line, len(all), prompts)}
		q, shards := s.Analyzer.Parse(line.Prompt, time.Now()), c.Shards(catalogue.Scope{Projects: []string{line.Project}})
		q.AddForms(shards)
		var distinct candidates
		for _, m := range rank.Rank(shards, q, rank.Limits{Depth: promptDepth}) {
			r, entries := c.Quotable(m.Doc, false)
			candidate := s.candidate(m, r, entries)
			if q.HasSubject() && s.unfit(q, candidate) == "" {
				distinct.add(candidate)
			}
			if len(distinct) > len(t.matches) {
				t.matches = append(t.matches, labelled{m, slices.Contains(line.Relevant, r.ID), line.OnSubject(r.ID), !candidate.adds(q)})
			}
		}
		all = append(all, t)
	}
	return all
}

// halfOf splits swe by project, LoCoMo by conversation, git-sync by time, and the
// Hadoop prompts by what they ask.
func halfOf(set string, line gt.Line, at, prompts int) int {
	switch {
	case set == "swe" && line.Project == "django", set == "git-sync" && at < prompts/2, strings.HasPrefix(set, "locomo") && set < "locomo-42":
		return 0
	case set == "hadoop" || set == "reshaped":
		return int(crc32.ChecksumIEEE([]byte(prose.FirstLine(line.Prompt))) % 2)
	}
	return 1
}

// given is what a gate gives a prompt.
type given struct{ hits, relevant, onSubject int }

func (t trial) under(g rank.Gate) given {
	var best float64
	var found, echoes given
	for _, m := range t.matches {
		switch {
		case found.hits == MaxHits || !g.Admits(m.Match, best, rank.Normal):
		case !m.echo:
			best = max(best, m.Score)
			found.add(m)
		case echoes.hits < MaxHits:
			echoes.add(m)
		}
	}
	return cmp.Or(found, echoes)
}

func (g *given) add(m labelled) {
	g.hits, g.relevant, g.onSubject = g.hits+1, g.relevant+one(m.relevant), g.onSubject+one(m.onSubject)
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// goal is a share that the gate should reach, or with a negative weight stay under.
type goal struct {
	name          string
	share, weight float64
	of            func(trial) bool
	count         func(given) (got, of int)
}

func goals() []goal {
	injected := func(g given) (int, int) { return one(g.relevant > 0), 1 }
	spoke := func(g given) (int, int) { return one(g.hits > 0), 1 }
	precision := func(g given) (int, int) { return g.onSubject, g.hits }
	kind := func(kinds ...string) func(trial) bool {
		return func(t trial) bool { return slices.Contains(kinds, t.Kind) }
	}
	in := func(set string) func(trial) bool { return func(t trial) bool { return t.set == set } }
	newIn := func(set string) func(trial) bool { return func(t trial) bool { return t.set == set && t.NewSubject() } }
	return []goal{
		{"swe: linked, injected", .585, 1, kind("linked"), injected},
		{"swe: linked title, injected", .585, 1, kind("linked-title"), injected},
		{"swe: hits on the subject", .58, 3, in("swe"), precision},
		{"swe: spoke on a new subject", .22, -1, newIn("swe"), spoke},
		{"git-sync: hits on the subject", .665, 1.5, in("git-sync"), precision},
		{"git-sync: spoke on a new subject", .30, -.5, newIn("git-sync"), spoke},
		{"LoCoMo, injected", .69, .3, kind("question"), injected},
		{"report, injected", .645, 1, kind("report"), injected},
		{"title, injected", .565, 1, kind("title"), injected},
		{"off-topic or small talk, spoke", .03, -1, kind("off-topic", "small-talk"), spoke},
		{"two sessions, injected", .69, 1, kind("two"), injected},
		{"long sessions, injected", .46, 1, kind("long"), injected},
		{"reshaped, spoke where silence is right", .02, -2, kind("two, other", "long, off-topic", "foreign"), spoke},
	}
}

// measured is a goal with its prompts.
type measured struct {
	goal
	trials []trial
}

func measure(all []trial, halves ...int) (ms []measured) {
	for _, g := range goals() {
		ms = append(ms, measured{g, slices.DeleteFunc(slices.Clone(all), func(t trial) bool { return !g.of(t) || !slices.Contains(halves, t.half) })})
	}
	return ms
}

func (m measured) under(g rank.Gate) (got, of int) {
	for _, t := range m.trials {
		a, b := m.count(t.under(g))
		got, of = got+a, of+b
	}
	return got, of
}

// loss is how often and how far a gate falls short. Passing a goal counts for a little, so that
// of two gates that reach them all, the one with more to spare wins.
func loss(ms []measured, g rank.Gate) (sum float64) {
	for _, m := range ms {
		got, of := m.under(g)
		short := m.weight * (m.share - float64(got)/float64(max(of, 1)))
		sum += max(short, short/50) + 0.02*float64(one(short > 0))
	}
	return sum
}

// fit anneals from several random gates, over round values only. It returns best
// if it finds none better.
func fit(ms []measured, best rank.Gate) rank.Gate {
	const starts, steps, heat = 8, 8000, 0.008
	random, least := rand.New(rand.NewPCG(1, 1)), loss(ms, best)
	for range starts {
		var g rank.Gate
		knobs := []struct { // Covered stops where two words of three would not do
			value          *float64
			from, to, step float64
		}{
			{&g.Asked, .1, .3, .01}, {&g.Coverage, 0, 1, .05}, {&g.Likeness, 0, 3, .1}, {&g.Whole, 0, 5, .25}, {&g.LongWhole, 0, 12, .5},
			{&g.Lead, 0, 1, .05}, {&g.Covered, .55, .6, .05}, {&g.Rarity, .5, 1.3, .1}, {&g.ShareOfBest, .5, .9, .05}, {&g.Further, -.2, .4, .05},
			{&g.FurtherIfShort, 0, .6, .05},
		}
		current := math.Inf(1)
		for step := range steps {
			before := g
			for _, k := range knobs {
				switch {
				case step == 0 || random.IntN(40) == 0:
					*k.value = k.from + k.step*float64(random.IntN(int((k.to-k.from)/k.step+1.5)))
				case random.IntN(4) == 0:
					*k.value = min(max(*k.value+k.step*float64(random.IntN(5)-2), k.from), k.to)
				}
				*k.value = math.Round(*k.value*100) / 100
			}
			if l := loss(ms, g); l <= current+heat*(1-float64(step)/steps)*random.ExpFloat64() {
				current = l
			} else {
				g = before
			}
			if current < least {
				best, least = g, current
			}
		}
	}
	return best
}

// BenchmarkFitTheGate is `task fit`. It prints the gate to put in rank.Fitted. It
// also fits one to each half of the data and judges the other half by it, which is
// what to expect of data that the gate has not seen.
func BenchmarkFitTheGate(b *testing.B) {
	all := trials(b, "reshaped", gt.Reshaped(b))
	paths, err := filepath.Glob(filepath.Join(gt.Shared(b, "data"), "*", "*.jsonl*"))
	expect.NoError(b, err)
	for _, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		all = append(all, trials(b, name, gt.ReadSet(b, path))...)
	}
	whole, halves := measure(all, 0, 1), [2][]measured{measure(all, 0), measure(all, 1)}
	gates := [3]rank.Gate{2: rank.Fitted()} // it has seen both halves, so neither starts from it
	var fitting sync.WaitGroup
	for i, ms := range [][]measured{halves[0], halves[1], whole} {
		fitting.Go(func() { gates[i] = fit(ms, gates[i]) })
	}
	fitting.Wait()
	fmt.Printf("\n%+v\n\n%-42s %-14s %-14s %s\n", gates[2], "", "rank.Fitted", "this gate", "held out")
	for i, m := range whole {
		share := func(got, of int) string { return fmt.Sprint(got, " of ", of) }
		got0, of0 := halves[0][i].under(gates[1])
		got1, of1 := halves[1][i].under(gates[0])
		fmt.Printf("%-42s %-14s %-14s %s\n", m.name, share(m.under(rank.Fitted())), share(m.under(gates[2])), share(got0+got1, of0+of1))
	}
}
