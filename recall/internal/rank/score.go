package rank

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gander/recall/internal/index"
	"gander/recall/internal/query"
)

// A document's score is the sum of four views of it: BM25 of its best passage,
// of its best three neighbouring passages, and of the whole, and the cosine
// between the whole and the query. The first two keep a long session from
// matching on scattered words. The cosine is what ranks a pasted report.
//
// Ranking makes two passes. The first is over every posting, and cheap. The
// second, in passages.go, is over the few documents that the first picks.
const (
	// BM25's constants. Within one passage a word said twice means little more.
	k1, passageK1, lengthNorm = 1.2, 0.6, 0.75
	// cosineWeight brings the cosine, at most 1, to the scale of the others.
	cosineWeight = 4
	// Imagined passages and documents that hold none of the query's terms let
	// a word be rare in a history of two sessions.
	priorPassages, priorDocuments = 200, 5
	// periodBoost multiplies the score of a session from the time that a query hints at.
	periodBoost = 2
	// maxTerms is how many of a long query's terms are scored, the rarest.
	maxTerms = 96
)

func idf(holding, all float64) float64 { return math.Log(1 + (all-holding+0.5)/(holding+0.5)) }

// saturate is BM25's term frequency, for a text of relative length.
func saturate(count uint32, relativeLength, k float64) float64 {
	return float64(count) * (k + 1) / (float64(count) + k*(1-lengthNorm+lengthNorm*relativeLength))
}

// term is a query's term with its statistics.
type term struct {
	query.Term
	index    int
	postings []index.Posting
	runs     []index.Run
	// What it is worth in a passage, in a whole document, and as Evidence.
	inPassage, inDocument, evidence float64
}

// document is one of the view's, with its scores from the first pass.
type document struct {
	*index.ViewDoc
	number        uint32  // its place in the view
	whole, cosine float64 // its scores as a whole
	best          float32 // its greatest passage sum
}

// ranking is one query under way.
type ranking struct {
	*index.View
	*query.Query
	Limits
	*buffers
	terms []term // those that occur
	// Sums over the query's terms, by which scores are scaled.
	weight, evidence, norm float64
	rarest                 float64
}

// buffers are pooled, since they grow with the history.
type buffers struct {
	docs   []document
	sums   []float32         // by passage; all zero between queries
	scores []passageScore    // by passage of one document
	own    [][]index.Posting // by query term, its postings in that document
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

func takeBuffers(view *index.View) *buffers {
	b, _ := spareBuffers.Get().(*buffers)
	b.sums = slices.Grow(b.sums[:0], view.Numbered)[:view.Numbered]
	b.docs = slices.Grow(b.docs[:0], len(view.Docs))[:len(view.Docs)]
	for i := range b.docs {
		b.docs[i] = document{ViewDoc: &view.Docs[i], number: uint32(i)}
	}
	return b
}

// score returns the matches in no order.
func score(view *index.View, q *query.Query, limits Limits) []Match {
	r := ranking{View: view, Query: q, Limits: limits, buffers: takeBuffers(view)}
	defer spareBuffers.Put(r.buffers)
	r.weigh()
	r.scoreDocuments()
	pointed := sync.OnceValue(q.Pointed)
	var matches []Match
	for _, d := range r.shortlist() {
		m, score := r.bestPassages(d)
		if score == 0 {
			continue
		}
		m.Cosine, m.Pointed = d.cosine/float64(d.Norm)/r.norm, m.Shared == 1 && pointed()
		m.Score = (score+d.whole)/r.weight + cosineWeight*m.Cosine
		if r.inPeriod(d) {
			m.Score = periodBoost*m.Score + 1
		}
		matches = append(matches, m)
	}
	return matches
}

func (r *ranking) inPeriod(d *document) bool {
	return r.To != 0 && d.Ended >= r.From && d.Started <= r.To
}

func (r *ranking) weigh() {
	const genericEvidence = 0.3
	r.rarest = idf(1, r.Passages+priorPassages)
	var present float64
	for i, qt := range r.Terms {
		t := term{Term: qt, index: i}
		t.postings, t.runs = r.Load(qt.Hash)
		var held uint32
		for _, run := range t.runs {
			held += run.To - run.From
		}
		docs, passages := float64(len(t.runs)), float64(held)
		rarity := t.Weight * idf(passages, r.Passages+priorPassages)
		t.inDocument = t.Weight * idf(docs, r.Living+priorDocuments)
		t.inPassage = rarity + t.inDocument/2
		if !t.Optional {
			if t.evidence = rarity; t.Generic {
				t.evidence *= genericEvidence
			}
			r.weight, r.evidence = r.weight+t.inPassage, r.evidence+t.evidence
		}
		if !t.Optional || docs > 0 {
			r.norm += t.inPassage * t.inPassage
		}
		if docs > 0 {
			r.terms, present = append(r.terms, t), present+t.inPassage
		}
	}
	r.norm, r.weight, r.evidence = math.Sqrt(r.norm), cmp.Or(r.weight, present), cmp.Or(r.evidence, present)
	if len(r.terms) > maxTerms {
		slices.SortStableFunc(r.terms, func(a, b term) int { return cmp.Compare(b.inPassage, a.inPassage) })
		r.terms = r.terms[:maxTerms]
		slices.SortFunc(r.terms, func(a, b term) int { return a.index - b.index })
	}
}

// scoreDocuments scores every document as a whole, and by the terms that one of
// its passages holds.
func (r *ranking) scoreDocuments() {
	sums, perLength := r.sums, r.Living/r.Length
	defer clear(sums)
	for i := range r.terms {
		t := &r.terms[i]
		weight := float32(t.inPassage)
		for _, p := range t.postings {
			sums[p.Passage] += weight
		}
		for _, run := range t.runs {
			d := &r.docs[run.Doc]
			d.whole += t.inDocument * saturate(run.Count, float64(d.Length)*perLength, k1)
			d.cosine += t.inPassage * index.Damped(run.Count)
		}
	}
	for i := range r.docs {
		d := &r.docs[i]
		if d.cosine == 0 {
			continue // it is dead, or has none of the terms
		}
		var best uint32 // no sum is negative, so their bits sort as they do, with no branch
		for _, sum := range sums[d.Start : d.Start+d.Passages] {
			best = max(best, math.Float32bits(sum))
		}
		d.best = math.Float32frombits(best)
	}
}

// shortlist picks the Depth most promising documents.
func (r *ranking) shortlist() []*document {
	promise := func(d *document) float64 {
		if r.inPeriod(d) {
			return periodBoost * (d.whole + float64(d.best))
		}
		return d.whole + float64(d.best)
	}
	better := func(a, b *document) int {
		return cmp.Or(cmp.Compare(promise(b), promise(a)), index.Newer(a.Doc, b.Doc))
	}
	var best []*document
	for i := range r.docs {
		d := &r.docs[i]
		if d.best == 0 || len(best) == r.Depth && promise(d) < promise(best[len(best)-1]) || r.Entries != nil && r.Entries(d.Doc) == 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, d, better)
		best = slices.Insert(best, at, d)
		best = best[:min(len(best), r.Depth)]
	}
	return best
}
