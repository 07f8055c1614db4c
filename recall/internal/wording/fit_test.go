package wording

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// example is a line of a file in testdata, which a model wrote and labelled.
type example struct {
	file, text   string
	rule, change bool
	// real says that a person wrote it, and that it is only taken to be no rule.
	real bool
}

func examples(t testing.TB) (all []example) {
	files, err := filepath.Glob("testdata/*.tsv")
	expect.NoError(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		expect.NoError(t, err)
		for line := range strings.Lines(string(data)) {
			label, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
			if !slices.Contains([]string{"rule", "change", "other"}, label) {
				t.Fatalf("%s: %q should start with rule, change or other, and a tab", file, line)
			}
			all = append(all, example{file, text, label != "other", label == "change", false})
		}
	}
	return all
}

// realExamples keep technical prose from passing for rules: the messages of the first half of
// git-sync's sessions, and a paragraph of every second Hadoop report.
func realExamples(t testing.TB) (all []example) {
	const shortest, longest = 20, 400
	add := func(file, text string) {
		if text = strings.TrimSpace(text); len(text) >= shortest && len(text) <= longest {
			all = append(all, example{file: file, text: text, real: true})
		}
	}
	sessions := gt.ReadSet(t, gt.Shared(t, "data/coding/git-sync.jsonl.gz")).Sessions()
	for _, session := range sessions[:(len(sessions)+1)/2] {
		for _, message := range session.Messages {
			if message.Role == "user" && !strings.HasPrefix(strings.ToLower(message.Text), "no") { // which may well be a correction
				add("git-sync", message.Text)
			}
		}
	}
	for n, report := range gt.ReadSet(t, gt.Shared(t, "data/recall/hadoop.jsonl")).Sessions() {
		lines := strings.Split(report.Messages[0].Text, "\n")
		if i := slices.IndexFunc(lines[1:], func(line string) bool { return strings.Count(line, " ") >= 12 }); i >= 0 && n%2 == 0 {
			add("Hadoop", lines[1+i])
		}
	}
	return all
}

// regress is a logistic regression. A feature learns the faster the more one-sided it is, which
// lets the rare telling ones count. Each step sees only some of an example's features, so that it leans on none.
func regress(all []example, holds func(example) bool) map[string]float64 {
	const rounds, settled, fewest, dropped = 120, 100, 2, 0.6
	texts := make([][]string, len(all))
	seen, seenIn, holding := map[string]float64{}, map[string]float64{}, 0.0
	written := map[string]int{} // only these are learnt, so that no weight knows a real set's own words
	for i, e := range all {
		for feature := range features(e.text) {
			texts[i] = append(texts[i], string(feature))
		}
		for _, feature := range slices.Compact(slices.Sorted(slices.Values(texts[i]))) {
			if !e.real {
				written[feature]++
			}
			if seen[feature]++; holds(e) {
				seenIn[feature]++
			}
		}
		if holds(e) {
			holding++
		}
	}
	pace := map[string]float64{}
	for feature, n := range seen {
		if written[feature] >= fewest {
			lean := (seenIn[feature] + 1) / (n - seenIn[feature] + 1) * (float64(len(all)) - holding) / holding
			pace[feature] = math.Pow(1+math.Abs(math.Log(lean)), 2)
		}
	}
	learnt, mean, random := map[string]float64{}, map[string]float64{}, rand.New(rand.NewPCG(1, 1))
	for round := range rounds {
		for _, i := range random.Perm(len(all)) {
			odds, scale := learnt[""], scaleOf(len(texts[i]))
			kept := slices.DeleteFunc(slices.Clone(texts[i]), func(string) bool { return random.Float64() < dropped })
			for _, feature := range kept {
				odds += scale * learnt[feature] / (1 - dropped)
			}
			miss := -1 / (1 + math.Exp(-odds))
			if holds(all[i]) {
				miss++
			}
			step := 2 * miss / (1 + 0.3*float64(round))
			for _, feature := range kept {
				learnt[feature] += step * scale * pace[feature]
			}
			learnt[""] += step / 20
		}
		if round >= rounds-settled { // any one round's weights owe much to its last few examples
			for feature, w := range learnt {
				mean[feature] += w / settled
			}
		}
	}
	return mean
}

// fit returns the text of weights.tsv, without the features that hardly count.
func fit(all []example) string {
	const least = 1.2
	rule, change := regress(all, func(e example) bool { return e.rule }), regress(all, func(e example) bool { return e.change })
	var file strings.Builder
	for _, feature := range slices.Sorted(maps.Keys(rule)) {
		if feature == "" || max(math.Abs(rule[feature]), math.Abs(change[feature])) >= least {
			fmt.Fprintf(&file, "%s\t%d\t%d\n", feature, int(math.Round(10*rule[feature])), int(math.Round(10*change[feature])))
		}
	}
	return file.String()
}

// BenchmarkFitTheWording writes weights.tsv. It also judges each file by weights fitted to the others.
func BenchmarkFitTheWording(b *testing.B) {
	all := append(examples(b), realExamples(b)...)
	for _, first := range slices.CompactFunc(slices.Clone(all), func(a, b example) bool { return a.file == b.file }) {
		others := fit(slices.DeleteFunc(slices.Clone(all), func(e example) bool { return e.file == first.file }))
		rules, changes := count(parse(others), slices.DeleteFunc(slices.Clone(all), func(e example) bool { return e.file != first.file }))
		fmt.Printf("%-28s rules: %v; changes: %v\n", first.file, rules, changes)
	}
	expect.NoError(b, os.WriteFile("weights.tsv", []byte(fit(all)), 0o644))
}

type tally struct{ found, missed, invented, passed int }

func (t *tally) add(holds bool, odds float32) {
	switch {
	case holds && odds > 0:
		t.found++
	case holds:
		t.missed++
	case odds > 0:
		t.invented++
	default:
		t.passed++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d found, and %d of %d others taken for one", t.found, t.found+t.missed, t.invented, t.invented+t.passed)
}

func count(m model, all []example) (rules, changes tally) {
	for _, e := range all {
		odds := m.of(e.text)
		rules.add(e.rule, odds.Rule)
		changes.add(e.change, odds.Change)
	}
	return rules, changes
}
