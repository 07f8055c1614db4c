// Package wording judges, from how a short message is worded, whether it says how work is to
// be done. People seldom put that as a rule: they write "specs go via docker compose", or
// "pathlib over os.path". So it adds up the weights of words and pairs of words, which
// `task fit` learns from the examples in testdata.
package wording

import (
	_ "embed"
	"hash/fnv"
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

// model is by the hash of a feature, so that it stays in the processor's cache. Every message is put to it.
type model map[uint32]tenths

type tenths struct{ rule, change int16 }

func hashOf(feature []byte) uint32 {
	h := fnv.New32a()
	_, _ = h.Write(feature) // it cannot fail
	return h.Sum32()
}

var fitted = sync.OnceValue(func() model { return parse(weights) })

func parse(weights string) model {
	m := make(model, strings.Count(weights, "\n"))
	for line := range strings.Lines(weights) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		rule, _ := strconv.Atoi(fields[1]) // a test reads them all
		change, _ := strconv.Atoi(fields[2])
		m[hashOf([]byte(fields[0]))] = tenths{int16(rule), int16(change)}
	}
	return m
}

// Of judges a message.
func Of(message string) Odds { return fitted().of(message) }

func (m model) of(message string) Odds {
	var rule, change, n int
	for feature := range features(message) {
		w := m[hashOf(feature)]
		rule, change, n = rule+int(w.rule), change+int(w.change), n+1
	}
	base := m[hashOf(nil)]
	odds := func(base int16, sum int) float32 { return float32((float64(base) + scaleOf(n)*float64(sum)) / 10) }
	return Odds{odds(base.rule, rule), odds(base.change, change)}
}

// scaleOf keeps a long message from being surer than a short one for its length alone.
func scaleOf(features int) float64 { return 1 / math.Sqrt(float64(features)) }
