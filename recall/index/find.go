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
	v := open(shards)
	defer v.close()
	var found []Occurrence
	postings, runs := v.load(term)
	for _, r := range runs {
		d := &v.docs[r.doc]
		o := Occurrence{Doc: d.Doc}
		for _, p := range postings[r.from:r.to] {
			o.Entries = append(o.Entries, int(d.passage(p.passage-d.start).entry))
		}
		slices.Sort(o.Entries)
		o.Entries = slices.Compact(o.Entries)
		found = append(found, o)
	}
	return found
}

// Frequency counts the passages that hold a term.
func Frequency(shards []Shard, term token.Term) int {
	if !slices.ContainsFunc(shards, func(s Shard) bool {
		return slices.ContainsFunc(s.parts, func(p part) bool { return p.lookup(term) != nil })
	}) {
		return 0 // the usual answer, without the cost of a view
	}
	count := 0
	for _, o := range Find(shards, term) {
		count += len(o.Entries)
	}
	return count
}
