// Package eval measures recall on labelled public data, through the product's
// own reader, daemon, search and hook. It fails if a figure falls back.
package eval

import (
	"path/filepath"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func TestMain(m *testing.M) { rig.Main(m) }

func TestLabelledSets(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(goosetest.Shared(t, "data/recall"), "*.jsonl"))
	expect.NoError(t, err)
	var all outcomes
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { all = append(all, replay(t, goosetest.ReadSet(t, path))...) })
	}
	all.save(t, "chat-and-reports")
	report(t,
		figure{"LoCoMo, right session first", all.of("question").share(outcome.first), atLeast(796)},
		figure{"LoCoMo, in the top five", all.of("question").share(outcome.topFive), atLeast(940)},
		figure{"LoCoMo, right session injected", all.of("question").share(outcome.injected), atLeast(709)},
		figure{"report, right session first", all.of("report").share(outcome.first), atLeast(30)},
		figure{"report, right session injected", all.of("report").share(outcome.injected), atLeast(43)},
		figure{"title, right session injected", all.of("title").share(outcome.injected), atLeast(37)},
		figure{"off-topic, anything injected", all.of("off-topic").share(outcome.spoke), atMost(2)},
		figure{"small-talk, anything injected", all.of("small-talk").share(outcome.spoke), atMost(0)},
	)
}
