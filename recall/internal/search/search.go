// Package search answers questions from the catalogue: a prompt's, which must
// pass the gate, and those that people and the model put outright.
//
// It ranks, reads the best sessions, counts near-copies once, and returns
// excerpts. It keeps no state.
package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/storage"
)

const (
	// searchDepth is the fewest sessions that are ranked in full for a search.
	searchDepth = 24
	// phraseDepth is how many sessions are read in search of a quoted phrase.
	phraseDepth = 1000
)

// Searcher is safe for concurrent use.
type Searcher struct {
	Catalogue *catalogue.Catalogue
	Analyzer  *query.Analyzer
	Now       func() time.Time
}

// Results answers a search. Notes outrank sessions.
type Results struct {
	// Query is the search as it was run.
	Query *query.Query
	Notes []storage.Note
	// Sessions' scores never rise down the list.
	Sessions []Candidate
	// Corrected is the text of Query, if a typo or a phrase was forgiven.
	Corrected string
}

// Search looks through some notes, and ranks sessions as ForPrompt does but
// with no gate.
//
// If nothing has a quoted phrase, and there are other words to go on, the
// quotes are taken to be a title's and the search is run again without them.
func (s Searcher) Search(text string, f catalogue.Filter, notes []storage.Note) Results {
	if typed, unfinished := strings.CutSuffix(text, "*"); unfinished {
		text = s.Analyzer.Completed(typed, s.Catalogue.Shards(f.Scope))
		if text != typed {
			results := s.Search(text, f, notes)
			results.Corrected = cmp.Or(results.Corrected, text)
			return results
		}
	}
	results := s.search(text, f, notes)
	pieces := query.SplitAtQuotes(text)
	if len(results.Sessions)+len(results.Notes) > 0 || len(pieces) < 3 || len(s.Analyzer.Tokens(pieces[0]+" "+pieces[len(pieces)-1])) == 0 {
		return results
	}
	text = strings.Join(pieces, "")
	if again := s.search(text, f, notes); len(again.Sessions) > 0 {
		again.Corrected = cmp.Or(again.Corrected, text)
		return again
	}
	return results
}

func (s Searcher) search(text string, f catalogue.Filter, notes []storage.Note) Results {
	shards, phrases := s.Catalogue.Shards(f.Scope), query.Phrases(text)
	results := Results{Query: s.Analyzer.Parse(text, s.Now())}
	results.Query.AddForms(shards)
	results.Notes = slices.DeleteFunc(slices.Clone(notes), func(n storage.Note) bool {
		return n.Time < f.Since.Unix() || !results.Query.Names(n.Text) || !query.HasPhrases(n.Text, phrases)
	})
	if corrected := results.Query.Corrected(shards, s.Catalogue.Shards(catalogue.Everywhere)); corrected != text && len(results.Notes) == 0 {
		results.Corrected, results.Query = corrected, s.Analyzer.Parse(corrected, s.Now())
		results.Query.AddForms(shards)
	}
	results.Sessions = s.sessions(shards, results.Query, phrases, f)
	return results
}

func (s Searcher) sessions(shards []index.Shard, q *query.Query, phrases []string, f catalogue.Filter) []Candidate {
	limits := rank.Limits{Depth: max(searchDepth, 3*f.Limit)}
	if len(phrases) > 0 {
		limits.Depth = max(limits.Depth, phraseDepth)
	}
	if !f.Since.IsZero() || f.Agent != "" {
		limits.Entries = func(doc index.Doc) int {
			if doc.Ended < f.Since.Unix() || f.Agent != "" && !f.Wants(s.Catalogue.Revision(doc)) {
				return 0
			}
			return math.MaxInt
		}
	}
	var found, inPieces candidates
	identifier := query.Phrases(`"` + q.SoleIdentifier() + `"`)
	for _, match := range rank.Rank(shards, q, limits) {
		if len(found)+len(inPieces) >= max(f.Limit, MaxHits) {
			break
		}
		if len(q.MatchedWords(match.Terms)) == 0 {
			continue // it has only a piece of an identifier
		}
		r, entries := s.Catalogue.Quotable(match.Doc, !match.Talk || len(phrases) > 0)
		if !f.Wants(r) || match.Entry >= len(entries) {
			continue
		}
		at, ok := locate(r, entries, phrases, match.Entry)
		if !ok {
			continue
		}
		match.Entry = at
		if _, asWritten := locate(r, entries, identifier, at); asWritten {
			found.add(s.candidate(match, r, entries))
		} else {
			inPieces.add(s.candidate(match, r, entries))
		}
	}
	found = append(found, inPieces...)
	found.laterFirst(q)
	for i := 1; i < len(found); i++ {
		found[i].Score = min(found[i].Score, found[i-1].Score)
	}
	return found[:min(len(found), f.Limit)]
}
