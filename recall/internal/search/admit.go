package search

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/sourcegraph/conc"

	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/session"
	"gander/recall/token"
)

// admit returns the first matches that pass the gate and can be quoted. A
// session that only asked the same thing is a hit if there is no other. crowded says
// that such sessions may be keeping better ones out of the matches. unfit says why the
// best match that passed the gate could not be quoted, if one could not.
func (s Searcher) admit(p Prompt, matches []rank.Match, self *session.Record) (found candidates, crowded bool, unfit string) {
	gate, q, strictness := rank.Fitted(), p.Query, p.Strictness
	reads := make([]func() (Candidate, string), len(matches))
	for i, match := range matches {
		reads[i] = sync.OnceValues(func() (Candidate, string) { return s.read(p, match, self) })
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
		c, why := reads[i]()
		if unfit = cmp.Or(unfit, why); why != "" || !admitted && !slices.ContainsFunc(found, func(earlier Candidate) bool { return c.revises(earlier, q) }) {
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
		return echoes, echoed > 0, unfit
	}
	return found, len(found) < MaxHits && 2*echoed >= len(matches), unfit
}

func (s Searcher) asksTheSame(q *query.Query, c Candidate) bool {
	return c.askedGist.likeness(s.gistOf([]string{q.Text()})) >= sameQuestion
}

// onlyAsks reports whether a session asked the same, and has no answer yet. It sets no bar
// for one that has.
func (s Searcher) onlyAsks(q *query.Query, c Candidate) bool {
	return !c.Answered && s.asksTheSame(q, c)
}

// read makes a candidate of a match, or says why it may not be quoted or has nothing to tell.
func (s Searcher) read(p Prompt, match rank.Match, self *session.Record) (Candidate, string) {
	r, entries := s.Catalogue.Quotable(match.Doc, !match.Talk)
	switch {
	case r == nil || match.Entry >= len(entries):
		return Candidate{}, "is deleted, excluded, or a copy of another"
	case s.Catalogue.Muted(r):
		return Candidate{}, isMuted
	case Inherited(self, r, entries[match.Entry].Time):
		return Candidate{}, "is already in the model's context"
	}
	c := s.candidate(match, r, entries)
	if self != nil && r.Whole() == self.Key {
		c.Ref += fmt.Sprint("#", c.Turn) // each of its own turns is a hit apart
	}
	return c, s.unfit(p.Query, c)
}

// Inherited reports whether the running session is a fork that began with
// another's entry of some time in its context.
func Inherited(self, other *session.Record, time int64) bool {
	return self != nil && self.Key != other.Whole() && self.Compacted == 0 &&
		self.Started == other.Started && self.Started < self.Created && time < self.Created
}

const isMuted = "is muted"

// unfit says why a session that matches has nothing true to tell, or is "".
func (s Searcher) unfit(q *query.Query, c Candidate) string {
	switch {
	case c.Evaded:
		return "gave no answer"
	case s.stale(q, c):
		return "only tells how things stood then"
	case len(c.Files) == 0 && !slices.ContainsFunc(c.askedGist, func(t token.Term) bool { return q.Has(t) && !query.IsGeneric(t) }) && c.Log().OnlyListed(c.Turn, c.End()):
		return "only listed files of those names"
	case c.lacksFiles(q.OnlyFiles()):
		return "has the words of the file's name, but not the file"
	}
	return ""
}

// lacksFiles reports whether a session names none of some files, if there are any.
func (c Candidate) lacksFiles(names []string) bool {
	return len(names) > 0 && !slices.ContainsFunc(c.Log().Entries, func(e session.Entry) bool {
		return query.NamesFile(e.Text, names) || query.NamesFile(e.Output, names)
	})
}

// stale reports whether a session only answered the same words about how things
// stood then: the status, a listing, the verdict on another branch's changes.
func (s Searcher) stale(q *query.Query, c Candidate) bool {
	return len(c.Files) == 0 && s.asksTheSame(q, c) && !q.AboutThePast() && !q.AsksForACause() && (q.AboutThePresent() || c.OnlyProbed())
}
