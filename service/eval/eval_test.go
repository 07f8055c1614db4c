// Package eval measures recall on labelled public data, through the product's
// own reader, daemon, search and hook. It fails if a figure falls back.
package eval

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/daemon"
	"gander/hookshim"
	"gander/recall"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func TestMain(m *testing.M) { rig.Main(m) }

// tally counts the prompts of one kind.
type tally struct{ prompts, first, topFive, injected int }

// run tries a set's prompts, each as the first of a new session, and adds up
// how they fared.
func run(t *testing.T, set goosetest.Set, tallies map[string]*tally) {
	h := rig.New(t)
	for _, session := range set.Sessions {
		h.Store().AddLine(session, h.Project(session.Project))
	}
	client := h.Install().Client()
	moim := filepath.Join(client.Paths.MOIMDir(), "1.md") // as under the wrapper, so that it holds only hits
	for i, p := range set.Prompts {
		if tallies[p.Kind] == nil {
			tallies[p.Kind] = &tally{}
		}
		sum, dir := tallies[p.Kind], h.Project(p.Project)
		sum.prompts++

		reply, err := daemon.SearchOp.Call(client, time.Time{}, daemon.Question{Text: p.Prompt, Dir: dir, Limit: 5})
		expect.NoError(t, err)
		if at := slices.IndexFunc(reply.Hits, func(hit recall.Found) bool { return slices.Contains(p.Relevant, hit.ID) }); at >= 0 {
			sum.topFive++
			sum.first += 1 - min(at, 1)
		}

		session := h.Open(fmt.Sprint("prompt_", i), dir, "GOOSE_MOIM_MESSAGE_FILE="+moim)
		session.Prompt(p.Prompt)
		injected := h.Read(moim)
		session.Fire(hookshim.SessionEnd)
		if len(p.Relevant) == 0 && injected != "" || slices.ContainsFunc(p.Relevant, func(id string) bool { return strings.Contains(injected, "\n- "+id+" (") }) {
			sum.injected++
		}
		if len(injected) > 1500 || strings.Count(injected, "\n- ") > recall.MaxHits {
			t.Errorf("over the budget:\n%s", injected)
		}
	}
}

// figure is a row of the table. It may not be worse than floor, which is what
// it last measured.
type figure struct {
	name          string
	got, of       int
	target, floor int
	fewerIsBetter bool
}

func report(t *testing.T, figures ...figure) {
	fmt.Printf("\n%-48s %-20s %s\n", "", "measured", "target")
	for _, f := range figures {
		bound, sign := "at least", 1
		if f.fewerIsBetter {
			bound, sign = "at most", -1
		}
		target := "none"
		if f.target >= 0 {
			target = fmt.Sprint(bound, " ", f.target)
		}
		fmt.Printf("%-48s %-20s %s\n", f.name, fmt.Sprintf("%d of %d (%.1f%%)", f.got, f.of, 100*float64(f.got)/float64(f.of)), target)
		if sign*f.got < sign*f.floor || f.target >= 0 && sign*f.got < sign*f.target {
			t.Errorf("%s fell back to %d; it was %d", f.name, f.got, f.floor)
		}
	}
}

func TestLabelledSets(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(goosetest.Shared(t, "data/recall"), "*.jsonl"))
	expect.NoError(t, err)
	tallies := map[string]*tally{}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { run(t, goosetest.ReadSet(t, path), tallies) })
	}
	question, reports, titles, offTopic, smallTalk := tallies["question"], tallies["report"], tallies["title"], tallies["off-topic"], tallies["small-talk"]
	percent := func(p int) int { return (question.prompts*p + 99) / 100 }
	report(t,
		figure{"LoCoMo, right session first", question.first, question.prompts, percent(78), 788, false},
		figure{"LoCoMo, in the top five", question.topFive, question.prompts, percent(94), 943, false},
		figure{"LoCoMo, right session injected", question.injected, question.prompts, percent(60), 691, false},
		figure{"report, right session first", reports.first, reports.prompts, 32, 32, false},
		figure{"report, right session injected", reports.injected, reports.prompts, 44, 44, false},
		figure{"title, right session injected", titles.injected, titles.prompts, 35, 39, false},
		figure{"off-topic, anything injected", offTopic.injected, offTopic.prompts, 4, 3, true},
		figure{"small-talk, anything injected", smallTalk.injected, smallTalk.prompts, 0, 0, true},
	)
}
