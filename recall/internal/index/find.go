package index

import (
	"slices"

	"gander/recall/token"
)

// Occurrence is the entries of one document that hold a term.
type Occurrence struct {
	Doc     Doc
	Entries []int
}

// Find lists where a term occurs, in no order.
func Find(shards []Shard, term token.Term) []Occurrence {
	v := Open(shards)
	defer v.Close()
	var found []Occurrence
	postings, runs := v.Load(term)
	for _, r := range runs {
		d := &v.Docs[r.Doc]
		o := Occurrence{Doc: d.Doc}
		for _, p := range postings[r.From:r.To] {
			o.Entries = append(o.Entries, int(d.Passage(p.Passage-d.Start).Entry))
		}
		slices.Sort(o.Entries)
		o.Entries = slices.Compact(o.Entries)
		found = append(found, o)
	}
	return found
}

// MayHold is a quick test for a term. It also sees documents that have gone.
func MayHold(shards []Shard, term token.Term) bool {
	return slices.ContainsFunc(shards, func(s Shard) bool {
		return slices.ContainsFunc(s.parts, func(p part) bool { return p.lookup(term) != nil })
	})
}

// Frequency counts the passages that hold a term.
func Frequency(shards []Shard, term token.Term) int {
	if !MayHold(shards, term) {
		return 0 // the usual answer, without the cost of a view
	}
	count := 0
	for _, o := range Find(shards, term) {
		count += len(o.Entries)
	}
	return count
}

// Rarest finds where the rarest of some terms occurs. It returns nothing if
// one is nowhere.
func Rarest(shards []Shard, tokens []token.Token) []Occurrence {
	var fewest []Occurrence
	for i, t := range tokens {
		if found := Find(shards, t.Term); i == 0 || len(found) < len(fewest) {
			fewest = found
		}
	}
	return fewest
}

// Latest returns the n documents that ended last, newest first.
//
// One that ends after a time, which can only be a wrong clock's, is taken for the oldest.
func Latest(shards []Shard, n int, until int64) []Doc {
	var docs []Doc
	for _, shard := range shards {
		for doc := range shard.Docs {
			if doc.Ended > until {
				doc.Ended = 0
			}
			if len(docs) == n && doc.Ended < docs[n-1].Ended {
				continue
			}
			at, _ := slices.BinarySearchFunc(docs, doc, Newer)
			docs = slices.Insert(docs, at, doc)
			docs = docs[:min(n, len(docs))]
		}
	}
	return docs
}
