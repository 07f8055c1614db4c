package index

import (
	"cmp"
	"math"
	"slices"

	"gander/recall/token"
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
	// headlineCount is added to the count of a word that names the subject.
	headlineCount = 2
	// periodBoost multiplies the score of a session from the time that a query hints at.
	periodBoost = 2
	// maxTerms is how many of a long query's terms are scored, the rarest.
	maxTerms = 96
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
	// Depth is how many documents the second pass looks at.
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
	if headline {
		count += headlineCount
	}
	return damped(uint32(count))
}

func damped(count uint32) float64 {
	if count < uint32(len(dampedTable)) {
		return dampedTable[count]
	}
	return 1 + math.Log(float64(count))
}

var dampedTable = func() (table [64]float64) {
	for i := 1; i < len(table); i++ {
		table[i] = 1 + math.Log(float64(i))
	}
	return table
}()

// weight is what a posting adds to its term's count.
func (p posting) weight() uint32 {
	weight := max(1, uint32(p.count))
	if p.headline {
		weight += headlineCount
	}
	return weight
}

func idf(holding, all float64) float64 { return math.Log(1 + (all-holding+0.5)/(holding+0.5)) }

// saturate is BM25's term frequency, for a text of relative length.
func saturate(count uint32, relativeLength, k float64) float64 {
	return float64(count) * (k + 1) / (float64(count) + k*(1-lengthNorm+lengthNorm*relativeLength))
}

// term is a QueryTerm with its statistics.
type term struct {
	QueryTerm
	index    int
	postings []posting
	runs     []run
	// What it is worth in a passage, in a whole document, and as Evidence.
	inPassage, inDocument, evidence float64
}

// ranking is one query under way.
type ranking struct {
	*view
	Query
	terms []term // those that occur
	// Sums over the query's terms, by which scores are scaled.
	weight, evidence, norm float64
	rarest                 float64
}

// Rank returns the best matches, best first.
func Rank(shards []Shard, q Query) []Match {
	r := ranking{view: open(shards), Query: q}
	defer r.close()
	r.weigh()
	r.scoreDocuments()
	var matches []Match
	for _, d := range r.shortlist() {
		m, score := r.bestPassages(d)
		if score == 0 {
			continue
		}
		m.Cosine = d.cosine / float64(d.norm) / r.norm
		m.Score = (score+d.whole)/r.weight + cosineWeight*m.Cosine
		if r.inPeriod(d) {
			m.Score = periodBoost*m.Score + 1
		}
		matches = append(matches, m)
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), Newer(a.Doc, b.Doc)) })
	return matches
}

// Newer orders documents by their last message, newest first.
func Newer(a, b Doc) int { return cmp.Or(cmp.Compare(b.Ended, a.Ended), cmp.Compare(b.Order, a.Order)) }

func (r *ranking) inPeriod(d *viewDoc) bool {
	return r.To != 0 && d.Ended >= r.From && d.Started <= r.To
}

func (r *ranking) weigh() {
	const genericEvidence = 0.3
	r.rarest = idf(1, r.passages+priorPassages)
	var present float64
	for i, qt := range r.Terms {
		t := term{QueryTerm: qt, index: i}
		t.postings, t.runs = r.load(qt.Term)
		var held uint32
		for _, run := range t.runs {
			held += run.to - run.from
		}
		docs, passages := float64(len(t.runs)), float64(held)
		rarity := t.Weight * idf(passages, r.passages+priorPassages)
		t.inDocument = t.Weight * idf(docs, r.living+priorDocuments)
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
	sums, perLength := r.sums, r.living/r.length
	defer clear(sums)
	for i := range r.terms {
		t := &r.terms[i]
		weight := float32(t.inPassage)
		for _, p := range t.postings {
			sums[p.passage] += weight
		}
		for _, run := range t.runs {
			d := &r.docs[run.doc]
			d.whole += t.inDocument * saturate(run.count, float64(d.length)*perLength, k1)
			d.cosine += t.inPassage * damped(run.count)
		}
	}
	for i := range r.docs {
		d := &r.docs[i]
		if d.cosine == 0 {
			continue // it is dead, or has none of the terms
		}
		var best uint32 // no sum is negative, so their bits sort as they do, with no branch
		for _, sum := range sums[d.start:r.ends[i]] {
			best = max(best, math.Float32bits(sum))
		}
		d.best = math.Float32frombits(best)
	}
}

// shortlist picks the Depth most promising documents.
func (r *ranking) shortlist() []*viewDoc {
	promise := func(d *viewDoc) float64 {
		if r.inPeriod(d) {
			return periodBoost * (d.whole + float64(d.best))
		}
		return d.whole + float64(d.best)
	}
	better := func(a, b *viewDoc) int { return cmp.Or(cmp.Compare(promise(b), promise(a)), Newer(a.Doc, b.Doc)) }
	var best []*viewDoc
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
