package search

import (
	"fmt"
	"sync"

	"github.com/sourcegraph/conc"

	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/session"
)

// admit returns the first matches that pass the gate and can be quoted. A
// session that only asked the same thing is a hit if there is no other.
func (s Searcher) admit(q *query.Query, matches []rank.Match, strictness rank.Strictness, self *session.Record) candidates {
	reads := make([]func() (*session.Record, []session.Entry), len(matches))
	for i, match := range matches {
		reads[i] = sync.OnceValues(func() (*session.Record, []session.Entry) { return s.Catalogue.Quotable(match.Doc, !match.Talk) })
	}
	// The next two are usually hits too, and are read while the first is.
	var ahead conc.WaitGroup
	defer ahead.Wait()
	for i := 1; i < min(MaxHits, len(matches)); i++ {
		if strictness.Admits(matches[i], matches[0].Score) {
			ahead.Go(func() { reads[i]() })
		}
	}

	var found, echoes candidates
	var best float64
	for i, match := range matches {
		if len(found) == MaxHits {
			break
		}
		if !strictness.Admits(match, best) {
			continue
		}
		r, entries := reads[i]()
		if r == nil || match.Entry >= len(entries) || inherited(self, r, entries[match.Entry]) {
			continue
		}
		c := s.candidate(match, r, entries)
		if self != nil && r.Key == self.Key {
			c.Ref += fmt.Sprint("#", c.Turn) // each of its own turns is a hit apart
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
func inherited(self, other *session.Record, e session.Entry) bool {
	return self != nil && self.Key != other.Key && self.Compacted == 0 &&
		self.Started == other.Started && self.Started < self.Created && e.Time < self.Created
}
