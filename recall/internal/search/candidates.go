package search

import (
	"slices"
	"strings"

	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/internal/work"
	"gander/recall/token"
)

const (
	// copyLikeness is how alike two questions, and their two outcomes, must be
	// to count as one. It is high, since "5 retries" is not "8 retries".
	copyLikeness = 0.9
	// sameQuestion is how alike two questions are when they ask the same.
	sameQuestion = 0.6
	// A later session may lead an earlier one if it has these shares of the
	// earlier one's score and coverage.
	nearScore, nearCoverage = 0.5, 0.7
	// revisingCoverage is how much of the query it needs to lead by its words alone.
	// Any account of a fix says "instead" somewhere.
	revisingCoverage = 0.6
)

// Candidate is a match that may be quoted.
type Candidate struct {
	rank.Match
	excerpt.Excerpt
	// Ref is its session's or, in the running session's own past, its turn's.
	Ref    string
	Copies []string // the refs of its near-copies

	askedGist, concludedGist, seenGist gist
}

func (s Searcher) candidate(m rank.Match, r *session.Record, entries []session.Entry) Candidate {
	logOf := work.NewLog
	if m.Talk { // so they were read without their outputs
		logOf = s.withOutputsToFetch
	}
	e := excerpt.Around(s.Analyzer, r, logOf(r, entries), m.Entry)
	return Candidate{
		Match: m, Excerpt: e, Ref: r.Ref(),
		askedGist: s.gistOf([]string{e.Request}), concludedGist: s.gistOf(slices.Concat(excerpt.Texts(e.Findings), objection(e), []string{e.Worked}, e.Files)), seenGist: s.gistOf(e.Seen),
	}
}

// withOutputsToFetch is the Log of entries that were read without their outputs. Only a few are ever needed.
func (s Searcher) withOutputsToFetch(r *session.Record, entries []session.Entry) *work.Log {
	log, from := work.NewLog(r, entries), -1
	var page []session.Entry
	log.Fetch = func(entry int) session.Entry {
		if start := entry - entry%storage.PageEntries; start != from {
			from = start
			page, _ = s.Catalogue.Between(r, from, from+storage.PageEntries, true) // without it, no check is known to have passed
		}
		if entry-from >= len(page) {
			return session.Entry{}
		}
		return page[entry-from]
	}
	return log
}

// adds reports whether a candidate says anything that the query does not.
func (c Candidate) adds(q *query.Query) bool {
	news := func(g gist) (n int) {
		for _, term := range g {
			if !q.Has(term) && !query.IsGeneric(term) {
				n++
			}
		}
		return n
	}
	// Of a question whose answer told nothing, a word or two more is only rewording.
	const rewording = 3
	return news(c.concludedGist)+news(c.seenGist) > 0 || news(c.askedGist) > 0 && (!c.Answered || news(c.askedGist) > rewording)
}

// candidates keeps the best matches, near-copies once.
type candidates []Candidate

func (all *candidates) add(c Candidate) {
	for i := range *all {
		first := &(*all)[i]
		if min(first.askedGist.likeness(c.askedGist), first.concludedGist.likeness(c.concludedGist), first.seenGist.likeness(c.seenGist)) >= copyLikeness {
			first.Copies = append(first.Copies, c.Ref)
			return
		}
	}
	*all = append(*all, c)
}

// laterFirst moves a session ahead of those whose conclusion it has revised.
// A query that names a time has asked for something else.
func (all candidates) laterFirst(q *query.Query) {
	for i := 1; i < len(all) && q.To == 0; i++ {
		c := all[i]
		if j := slices.IndexFunc(all[:i], func(earlier Candidate) bool { return c.revises(earlier, q) }); j >= 0 {
			copy(all[j+1:i+1], all[j:i])
			all[j] = c
		}
	}
}

// mayBeOutdatedBy reports whether a match is later than a hit that was only words.
// If a change of code is outdated, the code itself shows that.
func (all candidates) mayBeOutdatedBy(m rank.Match) bool {
	return slices.ContainsFunc(all, func(earlier Candidate) bool {
		return len(earlier.Files) == 0 && m.Doc.Ended > earlier.Time && m.Score >= nearScore*earlier.Score && m.Coverage >= max(revisingCoverage, nearCoverage*earlier.Coverage)
	})
}

// revises reports whether c matches about as well as an earlier session, and
// either answers the same question anew or says that the query's subject has changed.
func (c Candidate) revises(earlier Candidate, q *query.Query) bool {
	if c.Time <= earlier.Time || len(c.concludedGist) == 0 || len(earlier.concludedGist) == 0 ||
		c.Score < nearScore*earlier.Score || c.Coverage < nearCoverage*earlier.Coverage {
		return false
	}
	return c.askedGist.likeness(earlier.askedGist) >= sameQuestion || c.Coverage >= revisingCoverage &&
		slices.ContainsFunc(append(excerpt.Texts(c.Findings), c.Asked...), func(sentence string) bool {
			return prose.ContainsAny(strings.ToLower(sentence), changeWords...) && q.Names(sentence)
		})
}

var changeWords = []string{
	"instead", "switch", "no longer", "anymore", "revert", "revers", "replac", "migrated", "moved from", "moved to", "move to", "away from",
	"changed from", "changed to", "changed our", "change of plan", "dropp", "abandon", "supersed", "rather than", "from now on", "now use", "after all",
}

// gist is the distinct terms of some sentences, sorted.
type gist []token.Term

func (s Searcher) gistOf(sentences []string) gist {
	const enough = 512
	text := strings.Join(sentences, "\n")
	return s.Analyzer.Terms(text[:min(len(text), enough)])
}

// likeness is the share of their terms that two gists have in common.
func (g gist) likeness(other gist) float64 {
	shared := 0
	for _, term := range g {
		if _, ok := slices.BinarySearch(other, term); ok {
			shared++
		}
	}
	if len(g)+len(other) == 0 {
		return 1
	}
	return float64(shared) / float64(len(g)+len(other)-shared)
}

// objection is what a session holds of an attempt that did not stand.
func objection(e excerpt.Excerpt) []string {
	if e.Against == nil {
		return nil
	}
	return append(excerpt.Texts(e.Against.Tried), e.Against.Objection)
}
