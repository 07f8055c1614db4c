package index

import (
	"math"
	"slices"

	"gander/recall/token"
)

// The most terms in a passage. Longer text becomes several, so that words far
// apart in a pasted log do not count as occurring together.
const (
	talkPassage = 60
	workPassage = 250
)

// Text is one entry of a document.
type Text struct {
	Entry  int
	Talk   bool
	Tokens []token.Token
	// Headline is the byte offset at which the words that name the session's
	// subject end.
	Headline int
}

// Builder makes segments, and keeps its buffers from one to the next.
type Builder struct {
	segment Segment
	table   []slot // open addressing, by the term's low bits
	used    int
	pending []pendingPosting
	inDoc   []token.Term // the terms of the document being added
	keys    []token.Term
	sorted  []posting
}

type slot struct {
	term     token.Term
	last     uint32 // 1 + the index in pending of its latest posting; 0 if free
	postings uint32
	weight   uint32 // its count in the current document
	passage  uint32 // of its latest posting
}

type pendingPosting struct {
	term token.Term
	posting
}

// Postings is how many postings await Finish.
func (b *Builder) Postings() int { return len(b.pending) }

func (b *Builder) slot(term token.Term) *slot {
	mask := len(b.table) - 1
	for i := int(term) & mask; ; i = (i + 1) & mask {
		if s := &b.table[i]; s.last == 0 || s.term == term {
			return s
		}
	}
}

func (b *Builder) reserve(terms int) {
	if 2*(b.used+terms) < len(b.table) {
		return
	}
	old, size := b.table, max(len(b.table), 1<<10)
	for size <= 2*(b.used+terms) {
		size *= 2
	}
	b.table = make([]slot, size)
	for _, s := range old {
		if s.last != 0 {
			*b.slot(s.term) = s
		}
	}
}

// Add adds a document. Neighbouring texts are ranked as belonging together.
func (b *Builder) Add(doc Doc, texts func(yield func(Text) bool)) {
	d := document{Doc: doc, first: uint32(len(b.segment.passages))}
	for text := range texts {
		b.reserve(len(text.Tokens))
		for len(text.Tokens) > 0 {
			text.Tokens = b.addPassage(text)
		}
	}
	for _, p := range b.segment.passages[d.first:] {
		d.length += uint32(p.length)
		d.passages++
	}
	var squares float64
	for _, term := range b.inDoc {
		s := b.slot(term)
		w := damped(s.weight)
		squares, s.weight = squares+w*w, 0
	}
	d.norm, b.inDoc = float32(math.Sqrt(squares)), b.inDoc[:0]
	b.segment.docs = append(b.segment.docs, d)
}

// addPassage returns the tokens that did not fit.
func (b *Builder) addPassage(text Text) []token.Token {
	id, length, limit := uint32(len(b.segment.passages)), 0, workPassage
	if text.Talk {
		limit = talkPassage
	}
	var rest []token.Token
	for i, t := range text.Tokens {
		if !t.Extra {
			if length == limit {
				rest = text.Tokens[i:]
				break
			}
			length++
		}
		s := b.slot(t.Term)
		if s.last == 0 || s.passage != id {
			if s.last == 0 {
				b.used++
			}
			if s.weight == 0 {
				b.inDoc = append(b.inDoc, t.Term)
			}
			b.pending = append(b.pending, pendingPosting{t.Term, posting{passage: id, position: uint8(length)}})
			s.term, s.last, s.passage, s.postings = t.Term, uint32(len(b.pending)), id, s.postings+1
			if !text.Talk {
				s.weight++
			}
		}
		if text.Talk {
			p := &b.pending[s.last-1].posting
			before := p.weight()
			if p.count == 0 {
				before = 0
			}
			p.count, p.headline = min(p.count+1, maxCount), p.headline || int(t.End) <= text.Headline
			s.weight += p.weight() - before
		}
	}
	b.segment.passages = append(b.segment.passages, passage{uint32(text.Entry), uint8(length), text.Talk})
	return rest
}

// Finish returns the segment of the documents added since the last Finish.
func (b *Builder) Finish() *Segment {
	b.keys = b.keys[:0]
	for i := range b.table {
		if b.table[i].last != 0 {
			b.keys = append(b.keys, b.table[i].term)
		}
	}
	slices.Sort(b.keys)

	// A counting sort, in which passage becomes each term's write position.
	next := uint32(0)
	for _, term := range b.keys {
		s := b.slot(term)
		s.passage, next = next, next+s.postings
	}
	b.sorted = slices.Grow(b.sorted[:0], len(b.pending))[:len(b.pending)]
	for _, p := range b.pending {
		s := b.slot(p.term)
		b.sorted[s.passage] = p.posting
		s.passage++
	}
	segment := b.segment
	w := writer{segment: &segment}
	for _, term := range b.keys {
		s := b.slot(term)
		w.write(term, b.sorted[s.passage-s.postings:s.passage])
	}
	b.segment = Segment{segment.docs[:0], segment.passages[:0], segment.skips[:0], segment.data[:0]}
	b.used, b.pending = 0, b.pending[:0]
	clear(b.table)
	return w.finish()
}
