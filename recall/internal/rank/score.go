package rank

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"gander/recall/internal/index"
	"gander/recall/internal/query"
)

// A session's score adds up two kinds of likeness to the query.
//
// Passages find one turn of a long session from a short question: BM25 of the best
// passage, of the best three neighbouring ones, and of the whole. Cosines rank a
// pasted report, whose words are spread all over the session that dealt with it.
// There is one for each counted field, and they count for more the longer the query.
//
// Ranking makes two passes. The first is over every posting, and cheap. The
// second, in passages.go, is over the few documents that the first picks.
const (
	// BM25's constants. Within one passage a word said twice means little more.
	k1, passageK1, lengthNorm = 1.2, 0.6, 0.75
	// The cosines' weight is shortCosines, and longCosines more for the longest query.
	shortCosines, longCosines = 1.75, 22
	// periodBoost multiplies the score of a session from the time that a query hints at.
	periodBoost = 2
	// presentWeight is what being the latest adds, if the query has no subject and
	// so can only be about the work in hand. Half of it is gone after presentLife.
	presentWeight, presentLife = 2, 6 * time.Hour
)

// fieldShares mix the cosines. What the assistant said names the cause and the
// code, where two reports of one fault may share only their form.
var fieldShares = [index.CountedFields]float64{index.Asked: 2.0 / 7, index.Said: 4.0 / 7, index.Edited: 1.0 / 7}

// document is one of the view's, with its scores from the first pass.
type document struct {
	*index.ViewDoc
	number  uint32  // its place in the view
	best    uint32  // the bits of its greatest passage sum. None is negative, so they sort as the sums do, with no branch.
	whole   float64 // its BM25
	cosines [index.CountedFields]float64
	// overall is all of its score that needs no second pass.
	overall float64
	// promise is a guess at the whole of it.
	promise float64
}

// ranking is one query under way.
type ranking struct {
	*index.View
	*query.Query
	Limits
	*buffers
	weights
}

// buffers are pooled, since they grow with the history.
type buffers struct {
	docs   []document // those that have a term
	slots  []uint32   // by document of the view, its place in docs plus 1; all zero between passes
	sums   sums
	scores []passageScore    // by passage of one document
	joined []index.Passage   // of one document that is in pieces
	own    [][]index.Posting // by query term, its postings in that document
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

func takeBuffers(view *index.View) *buffers {
	b, _ := spareBuffers.Get().(*buffers)
	b.slots = slices.Grow(b.slots[:0], len(view.Docs))[:len(view.Docs)]
	return b
}

// score returns the matches in no order.
func score(view *index.View, q *query.Query, limits Limits) []Match {
	r := ranking{View: view, Query: q, Limits: limits, buffers: takeBuffers(view)}
	r.scoreDocuments(r.readTerms())
	pointed := sync.OnceValue(q.Pointed)
	var matches []Match
	for _, d := range r.shortlist(r.Depth) {
		m, best := r.bestPassages(d)
		if best == 0 {
			continue
		}
		m.Asked, m.Whole, m.Long, m.Pointed = d.cosines[index.Asked], d.mixed(), r.long, m.Shared == 1 && pointed()
		m.Score = r.boosted(d, d.overall+best/r.weight)
		matches = append(matches, m)
	}
	clear(r.docs)               // so that the pool holds on to no segment
	spareBuffers.Put(r.buffers) // not after a panic, which would have left slots filled
	return matches
}

func (d *document) mixed() (cosine float64) {
	for field, share := range fieldShares {
		cosine += share * d.cosines[field]
	}
	return cosine
}

func (r *ranking) boosted(d *document, score float64) float64 {
	if r.To != 0 && d.Ended >= r.From && d.Started <= r.To {
		return periodBoost*score + 1
	}
	return score
}

// saturate is BM25's term frequency, for a text of relative length.
func saturate(count uint32, relativeLength, k float64) float64 {
	return float64(count) * (k + 1) / (float64(count) + k*(1-lengthNorm+lengthNorm*relativeLength))
}

// scoreDocuments scores every document that has a term as a whole, and by the terms that
// one of its passages holds.
func (r *ranking) scoreDocuments(terms []term) {
	clear(r.docs)
	r.weights, r.docs = weigh(r.View, r.Query, terms), r.docs[:0]
	postings, perLength := 0, r.Living/r.Length
	for i := range r.terms {
		postings += len(r.terms[i].postings)
	}
	r.sums.reset(min(postings, r.Numbered))
	for i := range r.terms {
		t := &r.terms[i]
		weight := float32(t.inPassage)
		for _, run := range t.runs {
			if r.slots[run.Doc] == 0 {
				r.docs = append(r.docs, document{ViewDoc: &r.Docs[run.Doc], number: run.Doc})
				r.slots[run.Doc] = uint32(len(r.docs))
			}
			d, counts := &r.docs[r.slots[run.Doc]-1], run.Counts
			for _, p := range t.postings[run.From:run.To] {
				d.best = max(d.best, math.Float32bits(r.sums.add(p.Passage, weight)))
			}
			d.whole += t.inDocument * saturate(counts[0]+counts[1]+counts[2]+counts[3], float64(r.Measures[run.Doc].Length)*perLength, k1)
			for field := range d.cosines {
				d.cosines[field] += t.inCosine * index.Damped(counts[field])
			}
		}
	}
	var latest int64
	for i := 0; i < len(r.docs) && r.telling == 0; i++ {
		latest = max(latest, r.docs[i].Ended)
	}
	for i := range r.docs {
		d := &r.docs[i]
		r.slots[d.number] = 0
		for field, norm := range r.Measures[d.number].Norms {
			d.cosines[field] /= max(1, float64(norm)) * r.norm
		}
		d.overall = d.whole/r.weight + (shortCosines+longCosines*r.long)*d.mixed()
		if r.telling == 0 {
			d.overall += presentWeight / (1 + float64(latest-d.Ended)/presentLife.Seconds())
		}
		d.promise = r.boosted(d, d.overall+float64(math.Float32frombits(d.best))/r.weight)
	}
}

// shortlist picks the most promising documents.
func (r *ranking) shortlist(most int) []*document {
	better := func(a, b *document) int {
		if a.promise != b.promise {
			return cmp.Compare(b.promise, a.promise)
		}
		return index.Newer(a.Doc, b.Doc)
	}
	var best []*document
	for i := range r.docs {
		d := &r.docs[i]
		if d.best == 0 || len(best) == most && d.promise < best[len(best)-1].promise || r.Entries != nil && r.Entries(d.Doc) == 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, d, better)
		best = slices.Insert(best, at, d)
		best = best[:min(len(best), most)]
	}
	return best
}
