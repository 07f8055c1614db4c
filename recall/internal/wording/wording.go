// Package wording judges, from how a short message is worded, whether it says how work is to
// be done. People seldom put that as a rule: they write "specs go via docker compose", or
// "pathlib over os.path". So it adds up the weights of words and pairs of words, which
// `task fit` learns from the examples in testdata.
package wording

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"
)

// Odds are logarithms: at 0 a thing is as likely as not, and each 1 more makes it about three times as likely.
type Odds struct {
	// Rule is that the message lays down a rule or changes one, and Change that it changes one.
	Rule, Change float32
}

// weights has a line for each feature, and its two weights in tenths. The one named "" is every message's.
//
//go:embed weights.tsv
var weights string

type model map[string]Odds

var fitted = sync.OnceValue(func() model {
	m := make(model, strings.Count(weights, "\n"))
	for line := range strings.Lines(weights) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		rule, _ := strconv.Atoi(fields[1]) // a test reads them all
		change, _ := strconv.Atoi(fields[2])
		m[fields[0]] = Odds{float32(rule) / 10, float32(change) / 10}
	}
	return m
})

// Of judges a message.
func Of(message string) Odds { return fitted().of(message) }

func (m model) of(message string) Odds {
	var sum Odds
	n := 0
	for feature := range features(message) {
		w := m[string(feature)]
		sum.Rule, sum.Change, n = sum.Rule+w.Rule, sum.Change+w.Change, n+1
	}
	base, scale := m[""], float32(scaleOf(n))
	return Odds{base.Rule + scale*sum.Rule, base.Change + scale*sum.Change}
}

// scaleOf keeps a long message from being surer than a short one for its length alone.
func scaleOf(features int) float64 { return 1 / math.Sqrt(float64(features)) }
