package rank

import (
	"math"
	"slices"
	"sort"

	"gander/recall/internal/index"
)

const (
	// A term counts again when it follows the word that it follows in the
	// query, and a little when it stands next to any other of the query's.
	pairBonus, nearBonus = 1, 0.4
	// secondShare is what the second-best passage adds: a subject comes up twice.
	secondShare = 0.25
	// shortPlace is the length, in terms, below which a place is no more
	// like the query for being shorter.
	shortPlace = 20
	// lookedShare is what the best passage that was merely looked at adds.
	lookedShare = 0.1
)

// passageScore accumulates for one passage, and for the window around it.
type passageScore struct {
	alone, window place
	windowCount   uint32 // of the term being scored
	positions     uint64 // a bit for each place where a query term first stands
}

// place is a passage or a window.
type place struct {
	score, evidence float64
	shared          int
}

func (p *place) add(t *term, score float64) {
	p.score, p.evidence = p.score+score, p.evidence+t.evidence
	if !t.Optional && !t.Generic {
		p.shared++
	}
}

// passages are one document's.
type passages []index.Passage

// window is the passages around one. Work stands alone: two outputs in a row
// have little to do with each other, and between them hold most words.
func (d passages) window(at uint32) (from, to uint32) {
	if from, to = at, at+1; d[at].Field.Talk() {
		if at > 0 {
			from--
		}
		if int(to) < len(d) && d[to].Field.Talk() {
			to++
		}
	}
	return from, to
}

func (d passages) windowLength(at uint32) (length float64) {
	for i, to := d.window(at); i < to; i++ {
		length += float64(d[i].Length)
	}
	return length
}

func postingAt(postings []index.Posting, passage uint32) (int, bool) {
	i := sort.Search(len(postings), func(i int) bool { return postings[i].Passage >= passage })
	return i, i < len(postings) && postings[i].Passage == passage
}

// bestPassages finds where a document matches best. score is that of its best
// passages plus that of its best window.
func (r *ranking) bestPassages(d *document) (m Match, score float64) {
	r.scores = slices.Grow(r.scores[:0], int(d.Passages))[:d.Passages]
	r.own = slices.Grow(r.own[:0], len(r.Terms))[:len(r.Terms)]
	clear(r.scores)
	clear(r.own)
	m.Doc = d.Doc
	all := passages(d.AllPassages(&r.joined))
	for i := range r.terms {
		t := &r.terms[i]
		if at := sort.Search(len(t.runs), func(i int) bool { return t.runs[i].Doc >= d.number }); at < len(t.runs) && t.runs[at].Doc == d.number {
			r.own[t.place] = t.postings[t.runs[at].From:t.runs[at].To]
			m.Terms = append(m.Terms, t.place)
			r.scoreTerm(d, all, t)
		}
	}
	for i := range r.terms {
		r.scoreNeighbours(d, &r.terms[i])
	}
	limit := math.MaxInt
	if r.Entries != nil {
		limit = r.Entries(d.Doc)
	}
	var alone, second, window, looked float64
	for i := range r.scores {
		s, p := &r.scores[i], all[i]
		if s.window.score == 0 || int(p.Entry) >= limit {
			continue
		}
		if p.Field == index.Looked {
			if s.alone.score > looked && alone == 0 {
				m.Entry = int(p.Entry)
			}
			looked = max(looked, s.alone.score)
			continue
		}
		second = max(second, min(alone, s.alone.score))
		if s.alone.score > alone {
			alone, m.Entry, m.Talk = s.alone.score, int(p.Entry), p.Field.Talk()
		}
		window = max(window, s.window.score)
		r.consider(&m.Evidence, s.alone, float64(p.Length))
		r.consider(&m.Evidence, s.window, all.windowLength(uint32(i)))
	}
	return m, lookedShare*looked + alone + window + secondShare*second
}

func (r *ranking) scoreTerm(d *document, all passages, t *term) {
	average := r.Length / r.Passages
	for _, p := range r.own[t.place] {
		at := p.Passage - d.Start
		s := &r.scores[at]
		s.alone.add(t, t.inPassage*saturate(p.Weight(), float64(all[at].Length)/average, passageK1))
		if p.Count > 0 && !t.Optional {
			s.positions |= 1 << p.Position
		}
		for i, to := all.window(at); i < to; i++ {
			r.scores[i].windowCount += p.Weight()
		}
	}
	for _, p := range r.own[t.place] {
		for i, to := all.window(p.Passage - d.Start); i < to; i++ {
			if s := &r.scores[i]; s.windowCount > 0 {
				const span = 3
				s.window.add(t, t.inPassage*saturate(s.windowCount, all.windowLength(i)/span/average, k1))
				s.windowCount = 0
			}
		}
	}
}

func (r *ranking) scoreNeighbours(d *document, t *term) {
	for _, p := range r.own[t.place] {
		s, bit := &r.scores[p.Passage-d.Start], uint64(1)<<p.Position
		if p.Count == 0 || t.Optional || s.positions&(bit<<1|bit>>1) == 0 {
			continue
		}
		s.alone.score += nearBonus * t.inPassage
		if t.Follows < 0 {
			continue
		}
		if i, ok := postingAt(r.own[t.Follows], p.Passage); ok && r.own[t.Follows][i].Position+1 == p.Position {
			s.alone.score += pairBonus * t.inPassage
		}
	}
}

// consider improves a match's evidence with one place's.
func (r *ranking) consider(e *Evidence, p place, length float64) {
	coverage, rarity := p.evidence/r.evidence, p.evidence/r.rarest
	if coverage > e.Coverage {
		e.Coverage, e.Shared, e.Rarity = coverage, p.shared, rarity
	}
	if squared := coverage * rarity / max(length, shortPlace); squared > e.Likeness*e.Likeness {
		e.Likeness = math.Sqrt(squared)
	}
}
