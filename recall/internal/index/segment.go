// Package index is the inverted index that queries run on. It stores and
// finds terms; package rank scores them.
//
// A document is a session, and is made of passages. Each project has its own
// shard, so a query costs what its project holds and cannot see another's. A
// shard is a few immutable segments. Changing a document adds a segment and
// marks the old copy dead, and merging drops the dead. One that has only grown
// keeps its start, and is in pieces (see piece.go), as is a very long one. Every statistic counts
// only the living, so results do not depend on how the index came to be.
//
// A segment's data is its terms in ascending order, each with its postings:
//
//	term:    uvarint(term − previous term) uvarint(len(postings)) postings
//	posting: uvarint((passage − previous passage)<<1 | counted)
//	         and if counted: byte(count | headline<<7) byte(field<<6 | first position)
//
// Tool calls, which are most of the text, record only that a term occurs. Every
// skipEvery-th term is also in a table that lookups bisect.
package index

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"gander/recall/token"
)

const skipEvery = 16

// Doc is what the index knows of a session.
type Doc struct {
	// ID names one revision of the session.
	ID uint64
	// Order breaks ties, and is the same in every revision.
	Order          uint64
	Started, Ended int64
}

// Newer orders documents by their last message, newest first.
func Newer(a, b Doc) int { return cmp.Or(cmp.Compare(b.Ended, a.Ended), cmp.Compare(b.Order, a.Order)) }

// Document is a Doc and its measures.
type Document struct {
	Doc
	first    uint32 // of its segment's passages
	Passages uint32
	Length   uint32 // in terms
	// Norms are the lengths of the vectors of term weights of its counted fields.
	Norms [CountedFields]float32
	// squares are theirs, as whole numbers, so that they add up the same in any order.
	squares [CountedFields]uint64
	piece
}

func (d *Document) settleNorms() {
	for field, sum := range d.squares {
		d.Norms[field] = float32(math.Sqrt(float64(sum) / squareUnit))
	}
}

// Field is a kind of text.
type Field uint8

// The values are in snapshots.
const (
	Asked  Field = iota // what the person said
	Said                // what the assistant said
	Edited              // the paths that were written, and what was put there
	Ran                 // commands that did something, and their output
	Looked              // listings, files that were read, and other tools

	// CountedFields are the first ones, whose postings have counts and positions.
	CountedFields = Edited + 1
)

// Talk reports whether the field is conversation rather than work.
func (f Field) Talk() bool { return f <= Said }

// Passage is a run of terms from one of a session's entries.
type Passage struct {
	Entry  uint32
	Length uint8
	Field  Field
}

type skip struct {
	term   token.Term
	offset uint32 // of the term's length field
}

// Segment is an immutable index of some documents.
type Segment struct {
	docs     []Document
	passages []Passage
	skips    []skip
	data     []byte
	// digests are those of its long lists that have been asked for, by term.
	digests *sync.Map
	// before holds what its Builder had to finish early. With takes it apart.
	before Shard
}

// Posting is one term in one passage.
type Posting struct {
	Passage  uint32
	Count    uint8 // 0 outside the counted fields
	Position uint8 // of the first
	Headline bool
	Field    Field // Ran stands for Looked too
}

const (
	headlineBit  = 1 << 7
	maxCount     = headlineBit - 1
	positionBits = 6
)

// lookup returns a term's encoded postings, or nil.
func (s *Segment) lookup(term token.Term) []byte {
	i, found := slices.BinarySearchFunc(s.skips, term, func(s skip, t token.Term) int { return cmp.Compare(s.term, t) })
	if !found {
		i--
	}
	if i < 0 {
		return nil
	}
	c := cursor{rest: s.data[s.skips[i].offset:], term: s.skips[i].term}
	for c.readPostings(); c.term < term; {
		if !c.next() {
			return nil
		}
	}
	if c.term != term {
		return nil
	}
	return c.postings
}

// cursor walks a segment's terms.
type cursor struct {
	rest     []byte
	term     token.Term
	postings []byte
}

func (c *cursor) next() bool {
	if len(c.rest) == 0 {
		return false
	}
	delta, n := binary.Uvarint(c.rest)
	c.term, c.rest = c.term+token.Term(delta), c.rest[n:]
	c.readPostings()
	return true
}

func (c *cursor) readPostings() {
	size, n := binary.Uvarint(c.rest)
	c.postings, c.rest = c.rest[n:n+int(size)], c.rest[n+int(size):]
}

// decode appends postings, with base added to their passages.
func decode(into []Posting, data []byte, base uint32) []Posting {
	for i := 0; i < len(data); {
		v := uint64(data[i])
		if v < 0x80 {
			i++
		} else {
			var n int
			v, n = binary.Uvarint(data[i:])
			i += n
		}
		base += uint32(v >> 1)
		p := Posting{Passage: base, Field: Ran}
		if v&1 != 0 {
			p.Count, p.Headline = data[i]&maxCount, data[i]&headlineBit != 0
			p.Field, p.Position = Field(data[i+1]>>positionBits), data[i+1]&(1<<positionBits-1)
			i += 2
		}
		into = append(into, p)
	}
	return into
}

// lastPassage is the passage of the last posting that decode would return.
func lastPassage(data []byte, base uint32) uint32 {
	for i := 0; i < len(data); {
		v, n := binary.Uvarint(data[i:])
		base, i = base+uint32(v>>1), i+n+2*int(v&1)
	}
	return base
}

// appendPosting encodes a posting that follows one in the previous passage.
func appendPosting(encoded []byte, p Posting, previous uint32) []byte {
	gap := uint64(p.Passage-previous) << 1
	if p.Count == 0 {
		return binary.AppendUvarint(encoded, gap)
	}
	if p.Headline {
		p.Count |= headlineBit
	}
	return append(binary.AppendUvarint(encoded, gap|1), p.Count, uint8(p.Field)<<positionBits|p.Position)
}

// writer appends terms, in ascending order, to a segment.
type writer struct {
	segment *Segment
	terms   int
	last    token.Term
	// ownsData says that the segment's data is no buffer that will be used again.
	ownsData bool
}

func (w *writer) write(term token.Term, postings []byte) {
	if len(postings) == 0 {
		return
	}
	s := w.segment
	data := binary.AppendUvarint(s.data, uint64(term-w.last))
	if w.terms%skipEvery == 0 {
		s.skips = append(s.skips, skip{term, uint32(len(data))})
	}
	s.data = append(binary.AppendUvarint(data, uint64(len(postings))), postings...)
	w.terms, w.last = w.terms+1, term
}

// finish gives back the room that appending left over.
func (w *writer) finish() *Segment {
	s := w.segment
	s.docs, s.passages, s.skips = slices.Clone(s.docs), slices.Clone(s.passages), slices.Clone(s.skips)
	s.digests = new(sync.Map)
	if !w.ownsData || cap(s.data)-len(s.data) > len(s.data)/16 {
		s.data = slices.Clone(s.data)
	}
	return s
}
