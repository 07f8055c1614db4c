package rank

import (
	"cmp"
	"math"
	"slices"

	"gander/recall/internal/index"
	"gander/recall/internal/query"
)

const (
	// Imagined passages and documents that hold none of the query's terms let
	// a word be rare in a history of two sessions.
	priorPassages, priorDocuments = 200, 5
	// maxTerms is how many of a long query's terms are scored, the rarest.
	maxTerms = 96
	// genericEvidence is what a generic term proves, beside a telling one as rare.
	genericEvidence = 0.3
	// halfLong is how many telling terms make a query half long.
	halfLong = 30
)

// term is a query's term with its statistics.
type term struct {
	query.Term
	place    int // among the query's
	postings []index.Posting
	runs     []index.Run
	index.Tally
	// unread says that its postings are yet to be looked at.
	unread   bool
	template bool
	// What it is worth in a passage, in a whole document, in a cosine, and as Evidence.
	inPassage, inDocument, inCosine, evidence float64
}

// weights is a query as it stands to one history.
type weights struct {
	terms []term // those that occur
	// Sums over the query's terms, by which scores are scaled.
	weight, evidence, norm float64
	rarest                 float64 // the rarity of a term that is found once
	telling                int     // the terms that say what it is about
	long                   float64 // see Evidence
}

func idf(holding, all float64) float64 { return math.Log(1 + (all-holding+0.5)/(holding+0.5)) }

func (t *term) read(view *index.View) {
	t.postings, t.runs = view.Load(t.Hash, t.Forms...)
	t.Tally, t.unread = index.TallyOf(t.runs), false
}

func weigh(view *index.View, q *query.Query, all []term) weights {
	if q.MayBeATemplate() {
		markTemplates(all)
	}
	w := weights{rarest: idf(1, view.Passages+priorPassages), terms: make([]term, 0, len(all))}
	var present float64
	for _, t := range all {
		t.weigh(view)
		if !t.Optional {
			w.weight, w.evidence = w.weight+t.inPassage, w.evidence+t.evidence
		}
		if !t.Optional && !t.Generic {
			w.telling++
		}
		if !t.Optional || t.Docs > 0 {
			w.norm += t.inCosine * t.inCosine
		}
		if t.Docs > 0 {
			w.terms, present = append(w.terms, t), present+t.inPassage
		}
	}
	w.norm, w.weight, w.evidence = math.Sqrt(w.norm), cmp.Or(w.weight, present), cmp.Or(w.evidence, present)
	w.long = math.Pow(float64(w.telling)/float64(w.telling+halfLong), 2)
	if len(w.terms) > maxTerms {
		slices.SortStableFunc(w.terms, func(a, b term) int { return cmp.Compare(b.inPassage, a.inPassage) })
		w.terms = w.terms[:maxTerms]
		slices.SortFunc(w.terms, func(a, b term) int { return a.place - b.place })
	}
	return w
}

func (t *term) weigh(view *index.View) {
	if t.template {
		t.Weight, t.Generic = t.Weight*templateWeight, true
	}
	passages, discussed := float64(t.Passages), float64(t.Discussed)
	rarity := t.Weight * idf(passages, view.Passages+priorPassages)
	t.inDocument = t.Weight * idf(float64(t.Docs), view.Living+priorDocuments)
	t.inPassage = rarity + t.inDocument/2
	// A document's norm cannot know how rare its terms will become, so the query's
	// side of a cosine carries the rarity for both.
	inTalk := idf(max(1, discussed), view.Living+priorDocuments)
	t.inCosine = t.Weight * inTalk * inTalk
	switch {
	case t.Optional:
	case t.Generic:
		t.evidence = rarity * genericEvidence
	default:
		t.evidence = rarity
	}
}
