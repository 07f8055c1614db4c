package rank

import (
	"slices"

	"gander/recall/internal/convert"
)

const (
	// candidateShare is how many documents the rarest terms pick for each that is scored in full.
	candidateShare = 8
	// leastTerms are read in full however common they are, since a few common words can be rare together.
	leastTerms = 3
)

// readTerms returns the query's terms with their postings. If those are more than the limit, the
// rarest pick some documents, and the postings are those in them alone. Tallies are always of
// the whole history, so a document that is picked scores as it would have.
func (r *ranking) readTerms() []term {
	terms, candidates := make([]term, len(r.Terms)), candidateShare*r.Depth
	var unread []*term
	total := 0
	for i := range terms {
		t := &terms[i]
		if t.Term, t.place = r.Terms[i], i; r.Postings == 0 || int(r.Living) <= 2*candidates || len(t.Forms) > 0 {
			t.read(r.View)
		} else if t.Tally = r.Count(t.Hash); t.Docs > 0 {
			t.unread, unread, total = true, append(unread, t), total+t.Passages
		}
	}
	slices.SortStableFunc(unread, func(a, b *term) int { return a.Passages - b.Passages })
	for room, spent, read := r.Postings, 0, 0; ; room *= 2 {
		for ; read < len(unread) && (read < leastTerms || spent+unread[read].Passages <= room || total <= 2*room); read++ {
			unread[read].read(r.View)
			spent += unread[read].Passages
		}
		if read == len(unread) {
			return terms
		}
		r.scoreDocuments(terms)
		if picked := r.shortlist(candidates); len(picked) == candidates {
			selection := r.Select(convert.Each(picked, func(d *document) uint32 { return d.number }))
			for i := range terms {
				t := &terms[i]
				t.postings, t.runs = r.LoadIn(selection, t.Hash, t.Forms...)
				t.unread = false
			}
			return terms
		}
	}
}
