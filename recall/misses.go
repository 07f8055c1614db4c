package recall

import (
	"math"

	"gander/recall/internal/convert"
	"gander/recall/internal/search"
)

// NearMiss is a session that has some of a prompt's words, and why it is not a hit.
type NearMiss struct {
	Session
	Words []string `json:"words"`
	// Percent is how much of the prompt those are, the rarer ones counting for more.
	Percent int    `json:"percent"`
	Reason  string `json:"reason"`
	Entry   int    `json:"entry"`
}

// NearMisses lists the best few, for the first prompt of a session and the hits that it got.
func (m *Memory) NearMisses(p Prompt, hits []Hit) []NearMiss {
	const most = 5
	asked := m.analyse(p.redacted())
	if asked.asksWhen {
		return nil // words have no part in its answer
	}
	q := asked.query.Clone()
	misses := m.searcher.NearMisses(p.search(q), convert.Each(hits, func(h Hit) string { return h.Ref }), most)
	return convert.Each(misses, func(miss search.Miss) NearMiss {
		return NearMiss{m.describe(miss.Record, miss.Time), q.MatchedWords(miss.Terms), int(math.Round(100 * miss.Coverage)), miss.Reason, miss.Entry + 1}
	})
}
