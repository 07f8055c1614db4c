package index

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"gander/recall/token"
)

// mergeInput is one segment being merged.
type mergeInput struct {
	cursor
	base     uint32   // added to its passages, if all its documents are whole and live
	renumber []uint32 // otherwise, each passage's new number
}

const (
	dropped   = math.MaxUint32 // as a passage's number
	exhausted = math.MaxUint64 // as a term
)

func (in *mergeInput) advance() {
	if !in.next() {
		in.term = exhausted
	}
}

// merge makes one segment of the living documents of some neighbouring parts. The largest
// part's whole documents go last of those, where its postings are copied without being read.
// After them come the documents that were in pieces.
func merge(parts []part) *Segment {
	merged, size := &Segment{}, 0
	inputs, renumbering := make([]mergeInput, len(parts)), map[*Segment][]uint32{}
	for i, p := range slices.SortedStableFunc(slices.Values(parts), bySize) {
		inputs[i] = merged.adopt(p)
		inputs[i].advance()
		size, renumbering[p.Segment] = size+len(p.data), inputs[i].renumber
	}
	list := joined{firstPiece: uint32(len(merged.passages))}
	merged.adoptPieces(parts, renumbering)
	merged.data = make([]byte, 0, size)
	w := writer{segment: merged, ownsData: true}
	for {
		term := token.Term(exhausted)
		for i := range inputs {
			term = min(term, inputs[i].term)
		}
		if term == exhausted {
			return w.finish()
		}
		list.reset()
		for i := range inputs {
			if in := &inputs[i]; in.term == term {
				list.add(in)
				in.advance()
			}
		}
		w.write(term, list.finish())
	}
}

func bySize(a, b part) int { return cmp.Compare(len(a.data), len(b.data)) }

func byPassage(a, b Posting) int { return cmp.Compare(a.Passage, b.Passage) }

// adopt copies a part's whole and living documents, and their passages.
func (s *Segment) adopt(p part) mergeInput {
	in := mergeInput{cursor: cursor{rest: p.data}, base: uint32(len(s.passages))}
	if p.dead != nil || slices.ContainsFunc(p.docs, Document.split) {
		in.renumber = slices.Repeat([]uint32{dropped}, len(p.passages))
	}
	for i, d := range p.docs {
		if !p.live(i) || d.split() {
			continue
		}
		first := uint32(len(s.passages))
		for n := uint32(0); n < d.Passages && in.renumber != nil; n++ {
			in.renumber[d.first+n] = first + n
		}
		s.passages = append(s.passages, p.passages[d.first:d.first+d.Passages]...)
		d.first = first
		s.docs = append(s.docs, d)
	}
	return in
}

func (s *Segment) adoptPieces(parts []part, renumbering map[*Segment][]uint32) {
	var split gathering
	for _, p := range parts {
		for i := range p.docs {
			if p.live(i) && p.docs[i].split() {
				split.add(p.Segment, &p.docs[i])
			}
		}
	}
	for _, pieces := range split.documents {
		s.docs = append(s.docs, join(pieces, uint32(len(s.passages))))
		for i := range 2 {
			for _, l := range pieces {
				s.passages = append(s.passages, l.segment.passages[l.own[i].from:l.own[i].to]...)
				for n, renumber := l.own[i].from, renumbering[l.segment]; n < l.own[i].to; n++ {
					renumber[n] = l.number(n)
				}
			}
		}
	}
}

// joined is one term's postings, from the inputs so far.
type joined struct {
	encoded []byte
	read    int    // how much of encoded has been decoded
	last    uint32 // the passage there
	scratch []Posting
	// ofPieces are the postings from firstPiece on, which come in no order.
	ofPieces   []Posting
	firstPiece uint32
}

func (j *joined) reset() { j.encoded, j.read, j.last, j.ofPieces = j.encoded[:0], 0, 0, j.ofPieces[:0] }

func (j *joined) readToEnd() {
	if j.read < len(j.encoded) {
		j.last, j.read = lastPassage(j.encoded[j.read:], j.last), len(j.encoded)
	}
}

func (j *joined) add(in *mergeInput) {
	j.readToEnd()
	if in.renumber == nil { // passages are stored as gaps, so only the first changes
		first, n := binary.Uvarint(in.postings)
		j.encoded = append(binary.AppendUvarint(j.encoded, first+uint64(in.base)<<1-uint64(j.last)<<1), in.postings[n:]...)
		return
	}
	j.scratch = decode(j.scratch[:0], in.postings, 0)
	for _, p := range j.scratch {
		if p.Passage = in.renumber[p.Passage]; p.Passage < j.firstPiece {
			j.encoded, j.last = appendPosting(j.encoded, p, j.last), p.Passage
		} else if p.Passage != dropped {
			j.ofPieces = append(j.ofPieces, p)
		}
	}
	j.read = len(j.encoded)
}

func (j *joined) finish() []byte {
	if len(j.ofPieces) > 0 {
		j.readToEnd()
		slices.SortFunc(j.ofPieces, byPassage)
	}
	for _, p := range j.ofPieces {
		j.encoded, j.last = appendPosting(j.encoded, p, j.last), p.Passage
	}
	return j.encoded
}
