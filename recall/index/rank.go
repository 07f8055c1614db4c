package index

import (
	"gander/recall/internal/convert"
	"gander/recall/internal/index"
	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/token"
)

// QueryTerm is one distinct term of a query.
type QueryTerm struct {
	Term   token.Term
	Weight float64
	// Optional terms add to a match, and their absence takes nothing away.
	Optional bool
	// Generic terms would fit any request, and so are weak Evidence.
	Generic bool
	// Follows is the index of the term just before it in the query, or -1.
	Follows int
}

// Query is what to rank documents by.
type Query struct {
	Terms []QueryTerm
	// From and To are a period that the query hints at, or zero.
	From, To int64
	// Entries says how many of a document's leading entries may match.
	// Nil allows all.
	Entries func(Doc) int
	// Depth is how many documents are scored in full.
	Depth int
}

// Match is a document's standing for a query.
type Match struct {
	Doc   Doc
	Entry int  // where it matches best
	Talk  bool // whether that is conversation
	Score float64
	// Terms are the indexes of the query's terms that it holds.
	Terms []int
	Evidence
}

// Evidence measures a match on scales that mean the same for every query and
// for every size of history.
type Evidence struct {
	// Coverage is the share of the query, by rarity, that is in one place.
	Coverage float64
	// Shared counts the terms in that place that are not generic.
	Shared int
	// Rarity is what they add up to, where a term found once is 1.
	Rarity float64
	// Likeness is how much that place and the query are about each other.
	Likeness float64
	// Cosine is the same for the whole document.
	Cosine float64
}

// Damped is the weight of a term that occurs count times, if it is in the
// headline or not.
func Damped(count int, headline bool) float64 {
	return index.Damped(index.Counted(uint32(count), headline))
}

// Rank returns the best matches, best first.
func Rank(shards []Shard, q Query) (matches []Match) {
	terms := convert.Each(q.Terms, func(t QueryTerm) query.Term {
		return query.Term{Hash: t.Term, Weight: t.Weight, Optional: t.Optional, Generic: t.Generic, Follows: t.Follows}
	})
	limits := rank.Limits{Depth: q.Depth}
	if q.Entries != nil {
		limits.Entries = func(d index.Doc) int { return q.Entries(Doc(d)) }
	}
	for _, m := range rank.Rank(unwrap(shards), &query.Query{Terms: terms, From: q.From, To: q.To}, limits) {
		matches = append(matches, Match{Doc(m.Doc), m.Entry, m.Talk, m.Score, m.Terms, Evidence{m.Coverage, m.Shared, m.Rarity, m.Likeness, m.Whole}})
	}
	return matches
}
