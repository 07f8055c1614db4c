package index

import (
	"encoding/binary"
	"slices"
	"sort"

	"gander/recall/token"
)

// In a large project a common word has a hundred thousand postings. What is here tells how
// common it is, and finds it in a few documents, without reading them all.

const (
	// longList is the bytes of postings from which a digest is kept.
	longList = 512
	// markEvery is how many postings are read, at most, to reach a document.
	markEvery = 64
)

// Tally is how much of a View has a term.
type Tally struct {
	Passages, Docs int
	// Discussed counts the documents that have it in their talk.
	Discussed int
}

func (t *Tally) add(other Tally, sign int) {
	*t = Tally{t.Passages + sign*other.Passages, t.Docs + sign*other.Docs, t.Discussed + sign*other.Discussed}
}

// TallyOf adds up some runs.
func TallyOf(runs []Run) (t Tally) {
	for _, run := range runs {
		t.add(Tally{int(run.To - run.From), 1, int(min(1, run.Counts[Asked]+run.Counts[Said]))}, 1)
	}
	return t
}

// digest is what one reading of a term's postings leaves. Dead documents count in it.
type digest struct {
	Tally
	marks []mark
}

// mark is where a posting starts, and the passage of the one before.
type mark struct{ offset, after uint32 }

func (v *View) digestOf(p viewPart, term token.Term, data []byte) *digest {
	if len(data) >= longList {
		if known, ok := p.digests.Load(term); ok {
			return known.(*digest)
		}
	}
	d, discussed := &digest{}, false
	var passage, end uint32
	ends := v.ends[int(p.end)-len(p.docs) : p.end]
	for i, doc := 0, 0; i < len(data); d.Passages++ {
		if d.Passages%markEvery == markEvery-1 {
			d.marks = append(d.marks, mark{uint32(i), passage})
		}
		gap, n := uint64(data[i]), 1
		if gap >= 0x80 {
			gap, n = binary.Uvarint(data[i:])
		}
		if passage, i = passage+uint32(gap>>1), i+n+2*int(gap&1); passage >= end {
			doc = firstAbove(ends, doc, p.base+passage)
			end, discussed = ends[doc]-p.base, false
			d.Docs++
		}
		if gap&1 != 0 && !discussed && Field(data[i-1]>>positionBits).Talk() {
			d.Discussed, discussed = d.Discussed+1, true
		}
	}
	if len(data) >= longList {
		p.digests.Store(term, d)
	}
	return d
}

// firstAbove finds, from some place on, the first of some ascending numbers that is above another.
// It is usually near, so it is looked for in strides that double.
func firstAbove(numbers []uint32, from int, n uint32) int {
	stride := 1
	for ; from+stride <= len(numbers) && numbers[from+stride-1] <= n; stride *= 2 {
		from += stride
	}
	for stride /= 2; stride > 0; stride /= 2 {
		if from+stride <= len(numbers) && numbers[from+stride-1] <= n {
			from += stride
		}
	}
	return from
}

// Count is the tally of the runs that Load would find.
func (v *View) Count(term token.Term) (t Tally) {
	for _, p := range v.parts {
		if data := p.lookup(term); data != nil {
			t.add(v.digestOf(p, term, data).Tally, 1)
		}
	}
	if len(v.unlisted) == 0 {
		return t
	}
	postings, runs := len(v.postings), len(v.runs)
	v.decodeIn(term, v.unlisted)
	v.eachRun(v.postings[postings:], 0, func(r Run) { t.add(TallyOf([]Run{r}), -1) })
	_, whole := v.settle(postings)
	t.add(TallyOf(whole), 1)
	v.postings, v.runs = v.postings[:postings], v.runs[:runs]
	return t
}

// Selection is some of a View's living documents.
type Selection struct{ stored []uint32 }

// Select takes their places in Docs, in any order.
func (v *View) Select(docs []uint32) (s Selection) {
	for _, doc := range docs {
		if v.Docs[doc].pieces == nil {
			s.stored = append(s.stored, doc)
		}
		for _, l := range v.Docs[doc].pieces {
			s.stored = append(s.stored, l.place)
		}
	}
	slices.Sort(s.stored)
	return s
}

// LoadIn is Load, for some documents alone.
func (v *View) LoadIn(s Selection, term token.Term, forms ...token.Term) ([]Posting, []Run) {
	return v.load(term, forms, func(term token.Term) { v.decodeIn(term, s.stored) })
}

// decodeIn is decode for some documents that segments have, in ascending order.
func (v *View) decodeIn(term token.Term, docs []uint32) {
	for _, p := range v.parts {
		n := 0
		for n < len(docs) && docs[n] < p.end {
			n++
		}
		if n > 0 {
			v.decodeFrom(p, term, docs[:n])
		}
		docs = docs[n:]
	}
}

func (v *View) decodeFrom(p viewPart, term token.Term, docs []uint32) {
	data := p.lookup(term)
	var marks []mark
	if len(data) >= longList {
		marks = v.digestOf(p, term, data).marks
	}
	var at mark
	for _, doc := range docs {
		d := v.Docs[doc]
		if i := sort.Search(len(marks), func(i int) bool { return marks[i].after >= d.first }); i > 0 {
			if marks[i-1].offset > at.offset {
				at = marks[i-1]
			}
			marks = marks[i:]
		}
		from := at.before(data, d.first)
		at = from.before(data, d.first+d.Passages)
		v.postings = decode(v.postings, data[from.offset:at.offset], p.base+from.after)
	}
}

// before goes on to the first posting that is in some passage, or later.
func (m mark) before(data []byte, passage uint32) mark {
	for int(m.offset) < len(data) {
		v, n := uint64(data[m.offset]), 1
		if v >= 0x80 {
			v, n = binary.Uvarint(data[m.offset:])
		}
		if m.after+uint32(v>>1) >= passage {
			break
		}
		m = mark{m.offset + uint32(n) + 2*uint32(v&1), m.after + uint32(v>>1)}
	}
	return m
}
