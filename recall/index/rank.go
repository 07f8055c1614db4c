package index

import (
	"cmp"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"

	"gander/recall/token"
)

var Tune sync.Map

func P(name string, def float64) float64 {
	if v, ok := Tune.Load(name); ok {
		return v.(float64)
	}
	if f, err := strconv.ParseFloat(os.Getenv("P_"+name), 64); err == nil {
		return f
	}
	return def
}

// QueryTerm is one distinct term of a query.
type QueryTerm struct {
	Term     token.Term
	Count    int
	Headline bool // it is in the query's first line
	// Optional terms add to a match, and their absence takes nothing away.
	Optional bool
	// Generic terms would fit any request, however rare they are here.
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
	// Depth is how many documents are ranked in full.
	Depth int
}

// Match is a document's standing for a query.
type Match struct {
	Doc   Doc
	Entry int // where it matches best
	Talk  bool
	Score float64
	// Terms are the indexes of the query's terms that it holds.
	Terms []int
	Evidence
}

// Evidence measures a match on scales that mean the same for every query.
type Evidence struct {
	Coverage float64
	Shared   int
	Mass     float64
	Cosine   float64
	Pairs    int
	Head     float64
	Local    float64
	Dense    float64
}

const maxTerms = 96

var HeadW uint32 = 2

// weight is what a posting adds to its term's count.
func (p posting) weight() uint32 {
	if p.headline {
		return uint32(p.count) + HeadW
	}
	return max(1, uint32(p.count))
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

type term struct {
	QueryTerm
	index             int
	postings          []posting
	docs              float64
	passages          float64
	weight            float64
	rarity, docRarity float64
}

type passageScore struct {
	alone, window float64
	covered       float64
	local         float64
	shared, pairs int32
	count         uint32
}

func idf(holding, all float64) float64 { return math.Log(1 + (all-holding+0.5)/(holding+0.5)) }

func saturate(count, length, average, k, b float64) float64 {
	return count * (k + 1) / (count + k*(1-b+b*length/average))
}

// Rank returns the best matches, best first.
func Rank(shards []Shard, q Query) []Match {
	v := open(shards)
	defer v.close()
	prior := P("prior", 50)
	var terms []term
	var total, norm float64
	qh, gen := P("qhead", 2), P("generic", 0.4)
	for i, qt := range q.Terms {
		t := term{QueryTerm: qt, index: i, postings: v.load(qt.Term)}
		for r := range v.runs(t.postings) {
			t.docs++
			t.passages += float64(len(r.postings))
		}
		c := uint32(qt.Count)
		if qt.Headline {
			c += uint32(qh)
		}
		t.weight = damped(c)
		if qt.Optional {
			t.weight *= P("opt", 0.5)
		}
		if qt.Generic {
			t.weight *= gen
		}
		t.rarity, t.docRarity = idf(t.passages, v.passages+prior), idf(t.docs, v.living)
		if !qt.Optional {
			total += t.weight * t.rarity
		}
		if !qt.Optional || t.docs > 0 {
			norm += t.weight * t.rarity * t.weight * t.rarity
		}
		if t.docs > 0 {
			terms = append(terms, t)
		}
	}
	if len(terms) > maxTerms {
		slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.weight*b.rarity, a.weight*a.rarity) })
		terms = terms[:maxTerms]
		slices.SortFunc(terms, func(a, b term) int { return a.index - b.index })
	}
	dk, db, mixr := P("dk", 1.2), P("db", 0.75), P("mix", 0.5)
	for _, t := range terms {
		w := float32(t.weight * t.rarity)
		for r := range v.runs(t.postings) {
			var count uint32
			for _, p := range r.postings {
				count += p.weight()
				v.sums[p.passage] += w
				r.doc.best = max(r.doc.best, v.sums[p.passage])
			}
			r.doc.whole += t.weight * (mixr*t.docRarity + (1-mixr)*t.rarity) * saturate(float64(count), float64(r.doc.length), v.length/v.living, dk, db)
			r.doc.cosine += t.weight * t.rarity * damped(count)
		}
	}
	clear(v.sums)
	var cands []*viewDoc
	for i := range v.docs {
		if d := &v.docs[i]; d.best > 0 && (q.Entries == nil || q.Entries(d.Doc) > 0) {
			cands = append(cands, d)
		}
	}
	slices.SortFunc(cands, func(a, b *viewDoc) int {
		return cmp.Or(cmp.Compare(b.whole+float64(b.best), a.whole+float64(a.best)), Newer(a.Doc, b.Doc))
	})
	cands = cands[:min(len(cands), q.Depth)]
	pk, pb, wk, wb := P("pk", 1.2), P("pb", 0.5), P("wk", 1.2), P("wb", 0.5)
	wp, ww, wd, wc, wpair, wt := P("wp", 1), P("ww", 1), P("wd", 1), P("wc", 1), P("wpair", 0.5), P("wt", 0.5)
	avg := v.length / v.passages
	var matches []Match
	for _, d := range cands {
		m := Match{Doc: d.Doc}
		n := int(d.passages)
		v.scores = slices.Grow(v.scores[:0], n)[:n]
		sc := v.scores
		clear(sc)
		mine := make([][]posting, len(q.Terms))
		for _, t := range terms {
			lo, _ := slices.BinarySearchFunc(t.postings, d.start, func(p posting, at uint32) int { return cmp.Compare(p.passage, at) })
			hi := lo
			for hi < len(t.postings) && t.postings[hi].passage < d.end {
				hi++
			}
			ps := t.postings[lo:hi]
			if len(ps) == 0 {
				continue
			}
			mine[t.index] = ps
			m.Terms = append(m.Terms, t.index)
			w := t.weight * t.rarity
			head := false
			for _, p := range ps {
				u := int(p.passage - d.start)
				head = head || p.headline
				s := w * saturate(float64(p.weight()), float64(d.passage(uint32(u)).length), avg, pk, pb)
				sc[u].alone += s
				if !t.Optional {
					sc[u].local += w
				}
				if t.Follows >= 0 && p.count > 0 {
					for _, o := range mine[t.Follows] {
						if o.passage == p.passage && p.position == o.position+1 {
							sc[u].alone += wpair * w
							sc[u].pairs++
						}
					}
				}
				for x := max(0, u-1); x <= min(n-1, u+1); x++ {
					sc[x].count += p.weight()
				}
			}
			if head && !t.Optional {
				m.Head += w / total
			}
			for _, p := range ps {
				u := int(p.passage - d.start)
				for x := max(0, u-1); x <= min(n-1, u+1); x++ {
					if sc[x].count == 0 {
						continue
					}
					l := 0.0
					for y := max(0, x-1); y <= min(n-1, x+1); y++ {
						l += float64(d.passage(uint32(y)).length)
					}
					sc[x].window += w * saturate(float64(sc[x].count), l, 3*avg, wk, wb)
					sc[x].count = 0
					if !t.Optional {
						sc[x].covered += w
						if !t.Generic {
							sc[x].shared++
						}
					}
				}
			}
		}
		limit := math.MaxInt
		if q.Entries != nil {
			limit = q.Entries(d.Doc)
		}
		var ba, bw float64
		for u, s := range sc {
			if int(d.passage(uint32(u)).entry) >= limit {
				continue
			}
			if s.alone > ba {
				ba, m.Entry = s.alone, int(d.passage(uint32(u)).entry)
				m.Talk = d.passage(uint32(u)).talk
				m.Pairs = int(s.pairs)
				m.Dense = s.local / float64(d.passage(uint32(u)).length)
			}
			bw = max(bw, s.window)
			m.Local = max(m.Local, s.local/total)
			if c := s.covered / total; c > m.Coverage {
				m.Coverage, m.Shared, m.Mass = c, int(s.shared), s.covered/idf(1, v.passages+prior)
			}
		}
		if ba == 0 {
			continue
		}
		m.Cosine = d.cosine / float64(d.norm) / math.Sqrt(norm)
		m.Score = (wp*ba+ww*bw+wd*d.whole)/total + wc*m.Cosine
		if q.To != 0 && d.Ended >= q.From && d.Started <= q.To {
			m.Score *= 1 + wt
		}
		matches = append(matches, m)
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), Newer(a.Doc, b.Doc)) })
	return matches
}

func Newer(a, b Doc) int { return cmp.Or(cmp.Compare(b.Ended, a.Ended), cmp.Compare(b.Order, a.Order)) }
