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
	base     uint32   // added to its passages, if all live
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

// merge makes one segment of the living documents. The largest part goes last,
// where its postings are copied without being read.
func merge(parts []part) *Segment {
	parts = slices.SortedStableFunc(slices.Values(parts), bySize)
	merged, size := &Segment{}, 0
	inputs := make([]mergeInput, len(parts))
	for i, p := range parts {
		inputs[i] = merged.adopt(p)
		inputs[i].advance()
		size += len(p.data)
	}
	merged.data = make([]byte, 0, size)
	w := writer{segment: merged}
	var list joined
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
		w.write(term, list.encoded)
	}
}

func bySize(a, b part) int { return cmp.Compare(len(a.data), len(b.data)) }

// adopt copies a part's living documents and passages.
func (s *Segment) adopt(p part) mergeInput {
	in := mergeInput{cursor: cursor{rest: p.data}, base: uint32(len(s.passages))}
	if p.dead != nil {
		in.renumber = slices.Repeat([]uint32{dropped}, len(p.passages))
	}
	for i, d := range p.docs {
		if !p.live(i) {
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

// joined is one term's postings, from the inputs so far.
type joined struct {
	encoded []byte
	read    int    // how much of encoded has been decoded
	last    uint32 // the passage there
	scratch []Posting
}

func (j *joined) reset() { j.encoded, j.read, j.last = j.encoded[:0], 0, 0 }

func (j *joined) add(in *mergeInput) {
	if j.read < len(j.encoded) {
		j.last, j.read = lastPassage(j.encoded[j.read:], j.last), len(j.encoded)
	}
	if in.renumber == nil { // passages are stored as gaps, so only the first changes
		first, n := binary.Uvarint(in.postings)
		j.encoded = append(binary.AppendUvarint(j.encoded, first+uint64(in.base)<<1-uint64(j.last)<<1), in.postings[n:]...)
		return
	}
	j.scratch = decode(j.scratch[:0], in.postings, 0)
	for _, p := range j.scratch {
		if p.Passage = in.renumber[p.Passage]; p.Passage != dropped {
			j.encoded, j.last = appendPosting(j.encoded, p, j.last), p.Passage
		}
	}
	j.read = len(j.encoded)
}
