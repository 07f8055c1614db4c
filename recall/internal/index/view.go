package index

import (
	"cmp"
	"slices"
	"sync"

	"gander/recall/token"
)

// View is how a scorer reads some shards, for the length of one query. It
// numbers their documents and passages consecutively, the dead ones too.
type View struct {
	Docs []ViewDoc
	// Numbered is how many passages have a number.
	Numbered int
	// The living documents, their passages, and their length in terms.
	Living, Passages, Length float64

	parts    []viewPart
	ends     []uint32  // of the documents, apart so that they can be scanned quickly
	postings []Posting // of all the terms that were loaded
	runs     []Run     // likewise
}

type viewPart struct {
	*Segment
	base uint32
}

// ViewDoc is a document in a View.
type ViewDoc struct {
	*Document
	// Start is the number of its first passage.
	Start   uint32
	live    bool
	segment *Segment
}

// Passage returns the document's nth passage.
func (d *ViewDoc) Passage(n uint32) Passage { return d.segment.passages[d.first+n] }

// Views are pooled for their buffers.
var views = sync.Pool{New: func() any { return new(View) }}

// Open returns a View, which is for one goroutine and must be closed.
func Open(shards []Shard) *View {
	v, _ := views.Get().(*View)
	base := uint32(0)
	for _, shard := range shards {
		for _, p := range shard.parts {
			v.parts = append(v.parts, viewPart{p.Segment, base})
			for i := range p.docs {
				d := &p.docs[i]
				v.Docs = append(v.Docs, ViewDoc{d, base + d.first, p.live(i), p.Segment})
				v.ends = append(v.ends, base+d.first+d.Passages)
				if p.live(i) {
					v.Living, v.Passages, v.Length = v.Living+1, v.Passages+float64(d.Passages), v.Length+float64(d.Length)
				}
			}
			base += uint32(len(p.passages))
		}
	}
	v.Numbered = int(base)
	return v
}

// Close ends the use of the View, and of all that it has returned.
func (v *View) Close() {
	clear(v.parts) // so that the pool holds on to no segment
	clear(v.Docs)
	*v = View{parts: v.parts[:0], Docs: v.Docs[:0], ends: v.ends[:0], postings: v.postings[:0], runs: v.runs[:0]}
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
	firstPosting, firstRun := len(v.postings), len(v.runs)
	v.decode(term)
	if len(forms) > 0 {
		for _, form := range forms {
			v.decode(form)
		}
		merged := v.postings[firstPosting:]
		slices.SortStableFunc(merged, func(a, b Posting) int { return cmp.Compare(a.Passage, b.Passage) })
		v.postings = v.postings[:firstPosting+len(slices.CompactFunc(merged, func(a, b Posting) bool { return a.Passage == b.Passage }))]
	}
	postings, doc := slices.Clip(v.postings[firstPosting:]), 0
	for i := 0; i < len(postings); {
		for v.ends[doc] <= postings[i].Passage {
			doc++
		}
		r := Run{Doc: uint32(doc), From: uint32(i)}
		for end := v.ends[doc]; i < len(postings) && postings[i].Passage < end; i++ {
			r.Counts[postings[i].Field&Ran] += postings[i].Weight()
		}
		r.To = uint32(i)
		if v.Docs[doc].live {
			v.runs = append(v.runs, r)
		}
	}
	return postings, slices.Clip(v.runs[firstRun:])
}

func (v *View) decode(term token.Term) {
	for _, p := range v.parts {
		v.postings = decode(v.postings, p.lookup(term), p.base)
	}
}
