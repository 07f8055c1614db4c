package index

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"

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
	var buffer []Passage
	postings, runs := v.Load(term)
	for _, r := range runs {
		d := &v.Docs[r.Doc]
		o, passages := Occurrence{Doc: d.Doc}, d.AllPassages(&buffer)
		for _, p := range postings[r.From:r.To] {
			o.Entries = append(o.Entries, int(passages[p.Passage-d.Start].Entry))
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

// Holds reports whether a living document has a term.
func Holds(shards []Shard, term token.Term) bool {
	for _, shard := range shards {
		for _, p := range shard.parts {
			if p.holds(term) {
				return true
			}
		}
	}
	return false
}

func (p part) holds(term token.Term) bool {
	var passage uint32
	for data := p.lookup(term); len(data) > 0; {
		v, n := binary.Uvarint(data)
		passage, data = passage+uint32(v>>1), data[n+2*int(v&1):]
		i := sort.Search(len(p.docs), func(i int) bool { return p.docs[i].first+p.docs[i].Passages > passage })
		if own := p.stretches(&p.docs[i]); p.live(i) && (own[0].holds(passage) || own[1].holds(passage)) {
			return true
		}
	}
	return false
}

// Frequency counts the entries that hold a term.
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

// Spread tallies a term, and counts all the documents.
func Spread(shards []Shard, term token.Term) (holding Tally, all int) {
	v := Open(shards)
	defer v.Close()
	return v.Count(term), int(v.Living)
}

// Rarest finds where the rarest of some terms occurs. It returns nothing if
// one is nowhere.
func Rarest(shards []Shard, tokens []token.Token) []Occurrence {
	if len(tokens) == 0 {
		return nil
	}
	holding := func(t token.Token) int {
		n, _ := Spread(shards, t.Term)
		return n.Docs
	}
	return Find(shards, slices.MinFunc(tokens, func(a, b token.Token) int { return holding(a) - holding(b) }).Term)
}

// Latest returns the n documents that ended last, newest first.
//
// One that ends after a time, which can only be a wrong clock's, is taken for the oldest.
func Latest(shards []Shard, n int, until int64) []Doc {
	var docs []Doc
	floor := int64(math.MinInt64)
	trim := func() {
		if slices.SortFunc(docs, Newer); len(docs) > n {
			docs, floor = docs[:n], docs[n].Ended
		}
	}
	for _, shard := range shards {
		for doc := range shard.Docs {
			if doc.Ended > until {
				doc.Ended = 0
			}
			if doc.Ended < floor {
				continue
			}
			if docs = append(docs, doc); len(docs)/4 > n {
				trim()
			}
		}
	}
	trim()
	return docs
}
