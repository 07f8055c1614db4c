package index

import (
	"slices"
	"sync"

	"gander/recall/token"
)

// view numbers the documents and passages of some shards consecutively, for
// the length of one query. Views are pooled for their buffers.
type view struct {
	parts []viewPart
	docs  []viewDoc

	living, passages, length float64 // of the living documents

	postings []posting      // of all the query's terms
	sums     []float32      // by passage; all zero between queries
	scores   []passageScore // by passage of one document
	own      [][]posting    // by query term, its postings in that document
}

type viewPart struct {
	*Segment
	base uint32
}

type viewDoc struct {
	*document
	segment *Segment
	start   uint32 // of its passages, in the view's numbering
	end     uint32
	live    bool

	whole, cosine float64 // its scores as a whole document
	best          float32 // its greatest passage sum
}

var views = sync.Pool{New: func() any { return new(view) }}

func open(shards []Shard) *view {
	v, _ := views.Get().(*view)
	base := uint32(0)
	for _, shard := range shards {
		for _, p := range shard.parts {
			v.parts = append(v.parts, viewPart{p.Segment, base})
			for i := range p.docs {
				d := &p.docs[i]
				v.docs = append(v.docs, viewDoc{document: d, segment: p.Segment, start: base + d.first, end: base + d.first + d.passages, live: p.live(i)})
				if p.live(i) {
					v.living, v.passages, v.length = v.living+1, v.passages+float64(d.passages), v.length+float64(d.length)
				}
			}
			base += uint32(len(p.passages))
		}
	}
	v.sums = slices.Grow(v.sums[:0], int(base))[:base]
	return v
}

func (v *view) close() {
	clear(v.parts) // so that the pool holds on to no segment
	clear(v.docs)
	*v = view{parts: v.parts[:0], docs: v.docs[:0], postings: v.postings[:0], sums: v.sums, scores: v.scores}
	views.Put(v)
}

// run is the postings that one term has in one document.
type run struct {
	doc      *viewDoc
	postings []posting
}

// load decodes a term's postings, those in dead documents too.
func (v *view) load(term token.Term) []posting {
	from := len(v.postings)
	for _, p := range v.parts {
		v.postings = decode(v.postings, p.lookup(term), p.base)
	}
	return slices.Clip(v.postings[from:])
}

// runs visits a term's postings, living document by document.
func (v *view) runs(postings []posting) func(yield func(run) bool) {
	return func(yield func(run) bool) {
		doc := 0
		for i := 0; i < len(postings); {
			for v.docs[doc].end <= postings[i].passage {
				doc++
			}
			d, from := &v.docs[doc], i
			for i < len(postings) && postings[i].passage < d.end {
				i++
			}
			if d.live && !yield(run{d, postings[from:i]}) {
				return
			}
		}
	}
}

func (d *viewDoc) passage(n uint32) passage { return d.segment.passages[d.first+n] }

// Occurrence is the entries of one document that hold a term.
type Occurrence struct {
	Doc     Doc
	Entries []int
}

// Find lists where a term occurs, in no order.
func Find(shards []Shard, term token.Term) []Occurrence {
	v := open(shards)
	defer v.close()
	var found []Occurrence
	for r := range v.runs(v.load(term)) {
		o := Occurrence{Doc: r.doc.Doc}
		for _, p := range r.postings {
			o.Entries = append(o.Entries, int(r.doc.passage(p.passage-r.doc.start).entry))
		}
		slices.Sort(o.Entries)
		o.Entries = slices.Compact(o.Entries)
		found = append(found, o)
	}
	return found
}

// Frequency counts the passages that hold a term.
func Frequency(shards []Shard, term token.Term) int {
	if !slices.ContainsFunc(shards, func(s Shard) bool {
		return slices.ContainsFunc(s.parts, func(p part) bool { return p.lookup(term) != nil })
	}) {
		return 0 // the usual answer, without the cost of a view
	}
	count := 0
	for _, o := range Find(shards, term) {
		count += len(o.Entries)
	}
	return count
}
