package index

import (
	"slices"
	"sync"

	"gander/recall/token"
)

// View is how a scorer reads some shards, for the length of one query. It
// numbers their documents and passages consecutively, the dead ones too. A document
// that is in pieces is numbered again after them all, whole.
type View struct {
	Docs []ViewDoc
	// Measures are theirs, apart so that thousands can be read without a miss of the processor's cache for each.
	Measures []Measures
	// Numbered is how many passages have a number.
	Numbered int
	// The living documents, their passages, and their length in terms.
	Living, Passages, Length float64

	stamp Stamp
	parts []viewPart
	// unlisted are the places of the documents that are dead, or are pieces.
	unlisted []uint32
	ends     []uint32  // of the documents, apart so that they can be scanned quickly
	postings []Posting // of all the terms that were loaded
	runs     []Run     // likewise
	ofPieces []Posting // of one term
}

type viewPart struct {
	*Segment
	base uint32
	end  uint32 // of its places in Docs
}

// Measures are what a score needs of every document that has a term.
type Measures struct {
	Length uint32
	Norms  [CountedFields]float32
}

// ViewDoc is a document in a View.
type ViewDoc struct {
	*Document
	// Start is the number of its first passage.
	Start   uint32
	live    bool
	segment *Segment
	piece   *located   // if it is one that lives
	pieces  []*located // if it is made of those, in place of a segment
}

// AllPassages returns the document's. It may use a buffer, which it takes over.
func (d *ViewDoc) AllPassages(buffer *[]Passage) []Passage {
	if d.pieces == nil {
		return d.segment.passages[d.first : d.first+d.Passages]
	}
	*buffer = (*buffer)[:0]
	for i := range 2 {
		for _, l := range d.pieces {
			*buffer = append(*buffer, l.segment.passages[l.own[i].from:l.own[i].to]...)
		}
	}
	return *buffer
}

// Views are pooled for their buffers, and for their numbering, which the next query
// usually wants too. The pool lets go of a segment within two collections.
var views = sync.Pool{New: func() any { return new(View) }}

// Open returns a View, which is for one goroutine and must be closed.
func Open(shards []Shard) *View {
	v, _ := views.Get().(*View)
	stamp := StampOf(shards)
	if stamp.Equal(v.stamp) {
		return v
	}
	clear(v.parts)
	clear(v.Docs)
	*v = View{stamp: stamp, parts: v.parts[:0], Docs: v.Docs[:0], Measures: v.Measures[:0], ends: v.ends[:0], postings: v.postings, runs: v.runs, ofPieces: v.ofPieces}
	base := uint32(0)
	var split gathering
	for _, shard := range shards {
		for _, p := range shard.parts {
			v.parts = append(v.parts, viewPart{p.Segment, base, uint32(len(v.Docs) + len(p.docs))})
			for i := range p.docs {
				d := ViewDoc{Document: &p.docs[i], Start: base + p.docs[i].first, live: p.live(i), segment: p.Segment}
				if d.live && d.split() {
					d.live, d.piece = false, split.add(p.Segment, d.Document)
					d.piece.place = uint32(len(v.Docs))
				}
				if !d.live {
					v.unlisted = append(v.unlisted, uint32(len(v.Docs)))
				}
				v.add(d)
			}
			base += uint32(len(p.passages))
		}
	}
	for _, pieces := range split.documents {
		whole := join(pieces, base)
		v.add(ViewDoc{Document: &whole, Start: base, live: true, pieces: pieces})
		base += whole.Passages
	}
	v.Numbered = int(base)
	return v
}

func (v *View) add(d ViewDoc) {
	v.Docs, v.ends = append(v.Docs, d), append(v.ends, d.Start+d.Passages)
	v.Measures = append(v.Measures, Measures{d.Length, d.Norms})
	if d.live {
		v.Living, v.Passages, v.Length = v.Living+1, v.Passages+float64(d.Passages), v.Length+float64(d.Length)
	}
}

// Close ends the use of the View, and of all that it has returned.
func (v *View) Close() {
	v.postings, v.runs = v.postings[:0], v.runs[:0]
	views.Put(v)
}

// Run is the postings that one term has in one living document.
type Run struct {
	Doc      uint32 // its place in the View's Docs
	From, To uint32 // among the term's postings
	// Counts are the sums of their weights, by field. Ran stands for Looked too.
	Counts [Ran + 1]uint32
}

// Load decodes a term's postings, those in dead documents too, and finds its
// runs. Both are in ascending order. Other forms count as the term itself.
func (v *View) Load(term token.Term, forms ...token.Term) ([]Posting, []Run) {
	return v.load(term, forms, v.decode)
}

func (v *View) load(term token.Term, forms []token.Term, decode func(token.Term)) ([]Posting, []Run) {
	first := len(v.postings)
	decode(term)
	if len(forms) > 0 {
		for _, form := range forms {
			decode(form)
		}
		merged := v.postings[first:]
		slices.SortStableFunc(merged, byPassage)
		v.postings = v.postings[:first+len(slices.CompactFunc(merged, func(a, b Posting) bool { return a.Passage == b.Passage }))]
	}
	return v.settle(first)
}

// settle finds the runs of the postings from one on. It adds those in pieces again, as they are numbered whole.
func (v *View) settle(first int) ([]Posting, []Run) {
	firstRun, postings := len(v.runs), v.postings[first:]
	v.ofPieces = v.ofPieces[:0]
	v.eachRun(postings, 0, func(r Run) {
		if _, unlisted := slices.BinarySearch(v.unlisted, r.Doc); !unlisted { // which is quicker than a look at each document
			v.runs = append(v.runs, r)
		} else if d := &v.Docs[r.Doc]; d.piece != nil {
			for _, p := range postings[r.From:r.To] {
				if p.Passage = d.piece.number(p.Passage - d.Start + d.first); p.Passage != dropped {
					v.ofPieces = append(v.ofPieces, p)
				}
			}
		}
	})
	slices.SortFunc(v.ofPieces, byPassage)
	v.postings = append(v.postings, v.ofPieces...)
	v.eachRun(v.postings[first:], len(postings), func(r Run) { v.runs = append(v.runs, r) })
	return slices.Clip(v.postings[first:]), slices.Clip(v.runs[firstRun:])
}

// eachRun visits the runs of some postings, from one on, whether their documents live or not.
func (v *View) eachRun(postings []Posting, i int, visit func(Run)) {
	for doc := 0; i < len(postings); {
		doc = firstAbove(v.ends, doc, postings[i].Passage)
		r := Run{Doc: uint32(doc), From: uint32(i)}
		for end := v.ends[doc]; i < len(postings) && postings[i].Passage < end; i++ {
			r.Counts[postings[i].Field&Ran] += postings[i].Weight()
		}
		r.To = uint32(i)
		visit(r)
	}
}

func (v *View) decode(term token.Term) {
	for _, p := range v.parts {
		v.postings = decode(v.postings, p.lookup(term), p.base)
	}
}
