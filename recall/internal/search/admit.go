package search

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sourcegraph/conc"

	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/session"
)

// admit returns the first matches that pass the gate and can be quoted. A
// session that only asked the same thing is a hit if there is no other. crowded says
// that such sessions may be keeping better ones out of the matches.
func (s Searcher) admit(q *query.Query, matches []rank.Match, strictness rank.Strictness, self *session.Record) (found candidates, crowded bool) {
	gate := rank.Fitted()
	reads := make([]func() (Candidate, bool), len(matches))
	for i, match := range matches {
		reads[i] = sync.OnceValues(func() (Candidate, bool) { return s.read(q, match, self) })
	}
	// The next two are usually hits too, and are read while the first is.
	var ahead conc.WaitGroup
	defer ahead.Wait()
	for i := 1; i < min(MaxHits, len(matches)); i++ {
		if gate.Admits(matches[i], matches[0].Score, strictness) {
			ahead.Go(func() { reads[i]() })
		}
	}

	var echoes candidates
	var best float64
	echoed := 0
	for i, match := range matches {
		if len(found) == MaxHits {
			break
		}
		// One that is too far behind for its own sake may still say that a hit is outdated.
		admitted := gate.Admits(match, best, strictness)
		if !admitted && (!found.mayBeOutdatedBy(match) || !gate.Admits(match, 0, strictness)) {
			continue
		}
		c, ok := reads[i]()
		if !ok || !admitted && !slices.ContainsFunc(found, func(earlier Candidate) bool { return c.revises(earlier, q) }) {
			continue
		}
		if c.adds(q) {
			if !s.onlyAsks(q, c) {
				best = max(best, match.Score)
			}
			found.add(c)
		} else if echoed++; len(echoes) < MaxHits {
			echoes.add(c)
		}
	}
	if len(found) == 0 {
		return echoes, echoed > 0
	}
	return found, len(found) < MaxHits && 2*echoed >= len(matches)
}

func (s Searcher) asksTheSame(q *query.Query, c Candidate) bool {
	return c.askedGist.likeness(s.gistOf([]string{q.Text()})) >= sameQuestion
}

// onlyAsks reports whether a session asked the same, and has no answer yet. It sets no bar
// for one that has.
func (s Searcher) onlyAsks(q *query.Query, c Candidate) bool {
	return !c.Answered && s.asksTheSame(q, c)
}

// read makes a candidate of a match, if it may be quoted and has something to tell.
func (s Searcher) read(q *query.Query, match rank.Match, self *session.Record) (Candidate, bool) {
	r, entries := s.Catalogue.Quotable(match.Doc, !match.Talk)
	if r == nil || match.Entry >= len(entries) || inherited(self, r, entries[match.Entry]) {
		return Candidate{}, false
	}
	c := s.candidate(match, r, entries)
	if self != nil && r.Whole() == self.Key {
		c.Ref += fmt.Sprint("#", c.Turn) // each of its own turns is a hit apart
	}
	return c, s.offers(q, c)
}

// inherited reports whether the running session is a fork that began with
// this very entry in its context.
func inherited(self, other *session.Record, e session.Entry) bool {
	return self != nil && self.Key != other.Whole() && self.Compacted == 0 &&
		self.Started == other.Started && self.Started < self.Created && e.Time < self.Created
}

// offers reports whether a session that matches has anything true to tell.
func (s Searcher) offers(q *query.Query, c Candidate) bool { return !c.Evaded && !s.stale(q, c) }

// stale reports whether a session only answered the same words about how things
// stood then: the status, a listing, the verdict on another branch's changes.
func (s Searcher) stale(q *query.Query, c Candidate) bool {
	return len(c.Files) == 0 && s.asksTheSame(q, c) && !q.AboutThePast() && (q.AboutThePresent() || c.OnlyProbed())
}
