package index

import (
	"encoding/binary"
	"slices"
	"sort"

	"gander/recall/token"
)

// A document that has grown is in pieces, one in each of some segments, the oldest first.
// Each holds some talk and then some work, and the whole is all their talk and then
// all their work. A View shows it whole, and merging joins what it can.

// piece says how a Document stands to the others of its ID. The zero piece is a whole document.
type piece struct {
	continues, continued bool
	// Of one that is continued, only so many passages of its talk and of its work still count.
	talk, work uint32
}

func (p piece) split() bool { return p.continues || p.continued }

// stretch is some of a segment's passages.
type stretch struct{ from, to uint32 }

func (s stretch) holds(passage uint32) bool { return s.from <= passage && passage < s.to }
func (s stretch) len() uint32               { return s.to - s.from }

// stretches returns the talk and the work of a document that count.
func (s *Segment) stretches(d *Document) [2]stretch {
	own := s.passages[d.first : d.first+d.Passages]
	work := d.first + uint32(sort.Search(len(own), func(i int) bool { return !own[i].Field.Talk() }))
	if d.continued {
		return [2]stretch{{d.first, d.first + d.talk}, {work, work + d.work}}
	}
	return [2]stretch{{d.first, work}, {work, d.first + d.Passages}}
}

// Growth is the end of a document, indexed anew.
type Growth struct {
	// Was is the ID that the document had.
	Was uint64
	// Segment has it under its new Doc, with its talk from one entry on, which must begin
	// a turn, and its work from another.
	Segment            *Segment
	TalkFrom, WorkFrom int
	// Lost are the only terms that its counted fields may have had there, and now lack.
	Lost []token.Term
}

// Grown returns the shard as if the whole document had been indexed anew. Its cost
// is that of the Growth, and of looking up its terms.
func (s Shard) Grown(g Growth) Shard {
	if !g.Segment.before.Empty() {
		g.Segment = merge(Shard{}.With(g.Segment).parts)
	}
	last := g.Segment.docs[0]
	parts := slices.Clone(s.parts)
	var cuts []cut
	for i := range parts {
		p := &parts[i]
		for n := range p.docs {
			if p.docs[n].ID == g.Was && p.live(n) {
				last.squares = p.docs[n].squares
				cuts = append(cuts, p.cut(n, g))
				break
			}
		}
	}
	for c := (cursor{rest: g.Segment.data}); c.next(); {
		if added := weigh(c.postings, stretch{0, last.Passages}); added != (weights{}) && !slices.Contains(g.Lost, c.term) {
			last.reweigh(cuts, c.term, added)
		}
	}
	for _, term := range g.Lost {
		last.reweigh(cuts, term, weigh(g.Segment.lookup(term), stretch{0, last.Passages}))
	}
	last.settleNorms()
	for _, c := range cuts {
		c.doc.Doc, c.doc.squares, c.doc.Norms = last.Doc, last.squares, last.Norms
	}
	segment := *g.Segment
	last.continues = true
	segment.docs = []Document{last}
	return Shard{parts}.With(&segment)
}

// cut is a piece whose end has been indexed anew.
type cut struct {
	segment      *Segment
	doc          *Document
	before, kept [2]stretch
}

// cut gives the part a list of documents of its own, in which one ends where a Growth begins.
func (p *part) cut(n int, g Growth) cut {
	segment := *p.Segment
	segment.docs, p.Segment = slices.Clone(segment.docs), &segment
	d := &segment.docs[n]
	c := cut{segment: &segment, doc: d, before: segment.stretches(d)}
	for i, entry := range [2]int{g.TalkFrom, g.WorkFrom} {
		kept := c.before[i]
		for kept.len() > 0 && int(segment.passages[kept.to-1].Entry) >= entry {
			kept.to--
			d.Length -= uint32(segment.passages[kept.to].Length)
		}
		c.kept[i] = kept
	}
	d.continued, d.talk, d.work = true, c.kept[0].len(), c.kept[1].len()
	return c
}

// weights are a term's counts in each counted field.
type weights [CountedFields]uint32

func weigh(postings []byte, within stretch) (w weights) {
	eachCounted(postings, within, func(p Posting) { w[p.Field] += p.Weight() })
	return w
}

func eachCounted(data []byte, within stretch, visit func(Posting)) {
	var passage uint32
	for i := 0; i < len(data) && passage < within.to; {
		v, n := uint64(data[i]), 1
		if v >= 0x80 {
			v, n = binary.Uvarint(data[i:])
		}
		if passage, i = passage+uint32(v>>1), i+n+2*int(v&1); v&1 != 0 && within.holds(passage) {
			visit(Posting{Passage: passage, Count: data[i-2] & maxCount, Headline: data[i-2]&headlineBit != 0, Field: Field(data[i-1] >> positionBits)})
		}
	}
}

// reweigh corrects a document's squares for one term, of which its new piece has some.
func (d *Document) reweigh(cuts []cut, term token.Term, now weights) {
	var before weights
	for _, c := range cuts {
		eachCounted(c.segment.lookup(term), stretch{c.before[0].from, c.before[1].to}, func(p Posting) {
			if c.before[0].holds(p.Passage) || c.before[1].holds(p.Passage) {
				before[p.Field] += p.Weight()
			}
			if c.kept[0].holds(p.Passage) || c.kept[1].holds(p.Passage) {
				now[p.Field] += p.Weight()
			}
		})
	}
	for field := range d.squares {
		d.squares[field] += square(now[field]) - square(before[field])
	}
}

// weighLast gives the pieces of the last document, which nobody reads yet, the squares of the whole.
func (s Shard) weighLast() {
	type walk struct {
		cursor
		doc *Document
	}
	var pieces []*Document
	var walks []*walk
	for _, p := range slices.Backward(s.parts) {
		w := &walk{cursor{rest: p.data}, &p.docs[len(p.docs)-1]}
		if pieces = append(pieces, w.doc); w.doc.squares != [CountedFields]uint64{} && w.next() {
			walks = append(walks, w)
		}
		if !w.doc.continues {
			break
		}
	}
	// Terms are hashes, so each round has about as many, and a few thousand from each piece.
	const rounds = 1 << 8
	var squares [CountedFields]uint64
	counts := map[token.Term]weights{}
	for round := token.Term(1); round <= rounds; round++ {
		for _, w := range walks {
			for w.term < round*(1<<token.TermBits/rounds) {
				if added := weigh(w.postings, stretch{w.doc.first, w.doc.first + w.doc.Passages}); added != (weights{}) {
					for field, n := range counts[w.term] {
						added[field] += n
					}
					counts[w.term] = added
				}
				if !w.next() {
					w.term = exhausted
				}
			}
		}
		for _, count := range counts {
			for field, n := range count {
				squares[field] += square(n)
			}
		}
		clear(counts)
	}
	for _, d := range pieces {
		d.squares = squares
		d.settleNorms()
	}
}

// located is a piece, and where its talk and its work are in some numbering of the whole.
type located struct {
	segment *Segment
	doc     *Document
	own     [2]stretch
	at      [2]uint32
	// place is the piece's among a View's Docs.
	place uint32
}

// number is that of one of the piece's passages, or dropped.
func (l *located) number(passage uint32) uint32 {
	for i, own := range l.own {
		if own.holds(passage) {
			return l.at[i] + passage - own.from
		}
	}
	return dropped
}

// join numbers the passages of some neighbouring pieces from first on, and returns them as one.
func join(pieces []*located, first uint32) Document {
	whole := *pieces[0].doc
	whole.first, whole.Passages, whole.Length, whole.continued = first, 0, 0, pieces[len(pieces)-1].doc.continued
	for _, l := range pieces {
		l.own, whole.Length = l.segment.stretches(l.doc), whole.Length+l.doc.Length
	}
	for i := range 2 {
		whole.talk = whole.Passages // as it stands before the work
		for _, l := range pieces {
			l.at[i], whole.Passages = first+whole.Passages, whole.Passages+l.own[i].len()
		}
	}
	whole.work = whole.Passages - whole.talk
	return whole
}

// gathering holds the pieces of several documents, each in the order in which they were added.
type gathering struct {
	documents [][]*located
	byID      map[uint64]int
}

func (g *gathering) add(segment *Segment, d *Document) *located {
	i, known := g.byID[d.ID]
	if !known {
		if g.byID == nil {
			g.byID = map[uint64]int{}
		}
		i, g.documents = len(g.documents), append(g.documents, nil)
		g.byID[d.ID] = i
	}
	l := &located{segment: segment, doc: d}
	g.documents[i] = append(g.documents[i], l)
	return l
}
