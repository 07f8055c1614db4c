// Package rank scores sessions for a query, and decides which scores are worth
// the model's attention.
//
// Rank is the seam: a query and an index go in, and scored matches come out, each
// with its Evidence. The gate, in gate.go, sees nothing but that. Neither reads a
// session's text or keeps any state, so another scorer, signal or threshold can
// be tried on the labelled sets by changing this package alone.
package rank

import (
	"cmp"
	"slices"

	"gander/recall/internal/index"
	"gander/recall/internal/query"
)

// Limits bound a ranking.
type Limits struct {
	// Depth is how many documents are scored in full, and so the most matches.
	Depth int
	// Entries says how many of a document's leading entries may match.
	// Nil allows all.
	Entries func(index.Doc) int
	// Postings is about how many are read in full, the rarest terms' first. The other terms are
	// only looked for in the documents that those pick. 0 is all.
	Postings int
}

// Match is a document's standing for a query.
type Match struct {
	Doc   index.Doc
	Entry int  // where it matches best
	Talk  bool // whether that is conversation
	// Score orders the matches of one query.
	Score float64
	// Terms are the indexes of the query's terms that it holds.
	Terms []int
	Evidence
}

// Evidence measures a match on scales that mean the same for every query and
// for every size of history.
type Evidence struct {
	// Coverage is the share of the query, by rarity, that is in one place. What
	// was merely listed or read is no such place.
	Coverage float64
	// Shared counts the terms in that place that are not generic.
	Shared int
	// Rarity is what they add up to, where a term found once is 1.
	Rarity float64
	// Likeness is how much that place and the query are about each other.
	Likeness float64
	// Asked is the same for all that the person said in the session, and Whole for
	// that together with what the assistant said and edited.
	Asked, Whole float64
	// Long goes from 0 for a question of a few words to 1 for a pasted report.
	Long float64
	// Lead is the share of its score by which it stands out from the other matches.
	Lead float64
	// Pointed says that only one term is shared, and that one word can be this
	// query's subject.
	Pointed bool
}

// Rank returns the best matches, best first.
func Rank(shards []index.Shard, q *query.Query, limits Limits) []Match {
	view := index.Open(shards)
	defer view.Close()
	matches := score(view, q, limits)
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), index.Newer(a.Doc, b.Doc)) })
	const field, unknown = 4, 0.5 // the fifth match stands for those that match by chance
	for i := range matches {
		if matches[i].Lead = unknown; len(matches) > field {
			matches[i].Lead = 1 - matches[field].Score/matches[i].Score
		}
	}
	return matches
}
