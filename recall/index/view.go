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
	ends  []uint32 // of the documents, apart so that they can be scanned quickly

	living, passages, length float64 // of the living documents

	postings []posting      // of all the query's terms
	runs     []run          // likewise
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
	number  uint32 // its place in the view
	start   uint32 // of its passages, in the view's numbering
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
				v.docs = append(v.docs, viewDoc{document: d, segment: p.Segment, number: uint32(len(v.docs)), start: base + d.first, live: p.live(i)})
				v.ends = append(v.ends, base+d.first+d.passages)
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
	*v = view{parts: v.parts[:0], docs: v.docs[:0], ends: v.ends[:0], postings: v.postings[:0], runs: v.runs[:0], sums: v.sums, scores: v.scores}
	views.Put(v)
}

// run is the postings that one term has in one living document.
type run struct {
	doc      uint32
	from, to uint32 // among the term's postings
	count    uint32 // the sum of their weights
}

// load decodes a term's postings, those in dead documents too, and finds its runs.
func (v *view) load(term token.Term) ([]posting, []run) {
	firstPosting, firstRun := len(v.postings), len(v.runs)
	for _, p := range v.parts {
		v.postings = decode(v.postings, p.lookup(term), p.base)
	}
	postings, doc := slices.Clip(v.postings[firstPosting:]), 0
	for i := 0; i < len(postings); {
		for v.ends[doc] <= postings[i].passage {
			doc++
		}
		r := run{doc: uint32(doc), from: uint32(i)}
		for end := v.ends[doc]; i < len(postings) && postings[i].passage < end; i++ {
			r.count += postings[i].weight()
		}
		r.to = uint32(i)
		if v.docs[doc].live {
			v.runs = append(v.runs, r)
		}
	}
	return postings, slices.Clip(v.runs[firstRun:])
}

func (d *viewDoc) passage(n uint32) passage { return d.segment.passages[d.first+n] }
