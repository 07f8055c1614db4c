package search

import (
	"slices"

	"gander/recall/internal/rank"
	"gander/recall/internal/session"
)

// Miss is a session that has some of a prompt's words, and is not a hit.
type Miss struct {
	Candidate
	Reason string
}

// NearMisses lists the best few, for the first prompt of a session. given is the refs of the hits.
func (s Searcher) NearMisses(p Prompt, given []string, most int) (misses []Miss) {
	admitted, silence := s.ForPrompt(p)
	for _, match := range rank.Rank(s.Catalogue.Shards(p.Scope), p.Query, rank.Limits{Depth: promptDepth}) {
		r, entries := s.Catalogue.Quotable(match.Doc, !match.Talk)
		if r == nil || match.Entry >= len(entries) || slices.Contains(given, r.Ref()) || len(p.Query.MatchedWords(match.Terms)) == 0 {
			continue
		}
		c := s.candidate(match, r, entries)
		reason := silence
		if p.Query.HasSubject() {
			reason = s.whyNot(p, c, r, admitted)
		}
		if misses = append(misses, Miss{c, reason}); len(misses) == most {
			break
		}
	}
	return misses
}

func (s Searcher) whyNot(p Prompt, c Candidate, r *session.Record, admitted []Candidate) string {
	switch {
	case s.Catalogue.Muted(r):
		return "it " + isMuted
	case slices.ContainsFunc(admitted, func(a Candidate) bool { return a.Ref == c.Ref }):
		return "it was since corrected, or there was no room left"
	case slices.ContainsFunc(admitted, func(a Candidate) bool { return slices.Contains(a.Copies, c.Ref) }):
		return "it says the same as a hit"
	case !rank.Fitted().Admits(c.Match, 0, p.Strictness):
		return "the match is too weak"
	case s.unfit(p.Query, c) != "":
		return "it " + s.unfit(p.Query, c)
	case !c.adds(p.Query):
		return "it adds nothing to the prompt"
	}
	return "the hits are stronger"
}
