package recall

import (
	"fmt"
	"sync"

	"github.com/sourcegraph/conc"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
)

// admit returns the first matches that pass the gate and can be quoted. A
// session that only asked the same thing is a hit if there is no other.
func (m *Memory) admit(q *query, matches []index.Match, strictness Strictness, self *store.Record) candidates {
	reads := make([]func() (*store.Record, []history.Entry), len(matches))
	for i, match := range matches {
		reads[i] = sync.OnceValues(func() (*store.Record, []history.Entry) { return m.quotable(match.Doc, !match.Talk) })
	}
	// The next two are usually hits too, and are read while the first is.
	var ahead conc.WaitGroup
	defer ahead.Wait()
	for i := 1; i < min(MaxHits, len(matches)); i++ {
		if strictness.admits(q, matches[i], matches[0].Score) {
			ahead.Go(func() { reads[i]() })
		}
	}

	var found, echoes candidates
	var best float64
	for i, match := range matches {
		if len(found) == MaxHits {
			break
		}
		if !strictness.admits(q, match, best) {
			continue
		}
		r, entries := reads[i]()
		if r == nil || match.Entry >= len(entries) || inherited(self, r, entries[match.Entry]) {
			continue
		}
		c := newCandidate(match, newExcerpt(r, entries, match.Entry))
		if self != nil && r.Key == self.Key {
			c.ref += fmt.Sprint("#", c.turn) // each of its own turns is a hit apart
		}
		if c.adds(q) {
			best = max(best, match.Score)
			found.add(c)
		} else if len(echoes) < MaxHits {
			echoes.add(c)
		}
	}
	if len(found) == 0 {
		return echoes
	}
	return found
}

// inherited reports whether the running session is a fork that began with
// this very entry in its context.
func inherited(self, other *store.Record, e history.Entry) bool {
	return self != nil && self.Key != other.Key && self.Compacted == 0 &&
		self.Started == other.Started && self.Started < self.Created && e.Time < self.Created
}
