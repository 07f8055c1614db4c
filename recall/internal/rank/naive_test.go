package rank

import (
	"math"
	"slices"

	"gander/recall/internal/index"
	"gander/recall/internal/index/indextest"
	"gander/recall/internal/query"
	"gander/recall/token"
)

// The naive scorer works out the formula in score.go from the documents' own
// tokens, with no index, no shortlist and nothing carried between queries.

type naivePassage struct {
	field  index.Field
	tokens []token.Token
	titled int // the offset at which the headline ends
}

func naivePassages(d indextest.Document) (passages []naivePassage) {
	for _, text := range d.Texts {
		for tokens := range slices.Chunk(text.Tokens, map[bool]int{true: 60, false: 250}[text.Field < index.CountedFields]) {
			passages = append(passages, naivePassage{text.Field, tokens, text.Headline})
		}
	}
	return passages
}

func (p naivePassage) first(term token.Term) int {
	return slices.IndexFunc(p.tokens, func(t token.Token) bool { return t.Term == term })
}

func count(term token.Term, passages ...naivePassage) (n uint32) {
	for _, p := range passages {
		switch first := p.first(term); {
		case first < 0:
		case p.field >= index.CountedFields:
			n++
		default:
			others := slices.DeleteFunc(slices.Clone(p.tokens), func(t token.Token) bool { return t.Term == term })
			n += index.Counted(uint32(len(p.tokens)-len(others)), int(p.tokens[first].End) <= p.titled)
		}
	}
	return n
}

func within(passages []naivePassage, fields ...index.Field) []naivePassage {
	return slices.DeleteFunc(slices.Clone(passages), func(p naivePassage) bool { return !slices.Contains(fields, p.field) })
}

func naiveCosine(passages []naivePassage, terms []query.Term, weights []float64) float64 {
	var dot, own, other float64
	for i, t := range terms {
		dot, other = dot+weights[i]*index.Damped(count(t.Hash, passages...)), other+weights[i]*weights[i]
	}
	for n := range indextest.Vocabulary {
		own += math.Pow(index.Damped(count(indextest.Term(n), passages...)), 2)
	}
	return dot / math.Sqrt(max(1, own)*other)
}

func length(passages ...naivePassage) (n float64) {
	for _, p := range passages {
		n += float64(len(p.tokens))
	}
	return n
}

// naiveScores returns each matching document's score and coverage, by id.
func naiveScores(docs []indextest.Document, terms []query.Term) map[uint64][2]float64 {
	var all []naivePassage
	for _, d := range docs {
		all = append(all, naivePassages(d)...)
	}
	rarity, inDocument, inPassage := make([]float64, len(terms)), make([]float64, len(terms)), make([]float64, len(terms))
	var weight, evidence float64
	var inCosine []float64
	for i, t := range terms {
		passages := len(slices.DeleteFunc(slices.Clone(all), func(p naivePassage) bool { return p.first(t.Hash) < 0 }))
		holders := len(slices.DeleteFunc(slices.Clone(docs), func(d indextest.Document) bool { return count(t.Hash, naivePassages(d)...) == 0 }))
		rarity[i] = t.Weight * idf(float64(passages), float64(len(all))+priorPassages)
		inDocument[i] = t.Weight * idf(float64(holders), float64(len(docs))+priorDocuments)
		inPassage[i] = rarity[i] + inDocument[i]/2
		weight, evidence = weight+inPassage[i], evidence+rarity[i]
		talkers := len(slices.DeleteFunc(slices.Clone(docs), func(d indextest.Document) bool {
			return count(t.Hash, within(naivePassages(d), index.Asked, index.Said)...) == 0
		}))
		inCosine = append(inCosine, t.Weight*math.Pow(idf(float64(max(1, talkers)), float64(len(docs))+priorDocuments), 2))
	}
	long := math.Pow(float64(len(terms))/float64(len(terms)+halfLong), 2)
	average := length(all...) / float64(len(all))

	scores := map[uint64][2]float64{}
	for _, d := range docs {
		passages := naivePassages(d)
		alone := []float64{0, 0}
		var bestWindow, coverage, whole, looked, cosines float64
		for at, p := range passages {
			window := passages[at : at+1]
			if p.field.Talk() {
				window = passages[max(0, at-1) : at+1]
				if at+1 < len(passages) && passages[at+1].field.Talk() {
					window = append(slices.Clone(window), passages[at+1])
				}
			}
			var own, around, covered float64
			for i, t := range terms {
				own += inPassage[i] * (saturate(count(t.Hash, p), length(p)/average, passageK1) + neighbourBonus(p, t, terms))
				around += inPassage[i] * saturate(count(t.Hash, window...), length(window...)/3/average, k1)
				covered += rarity[i] * min(1, float64(count(t.Hash, window...)))
			}
			if p.field == index.Looked {
				looked = max(looked, own)
				continue
			}
			alone, bestWindow, coverage = append(alone, own), max(bestWindow, around), max(coverage, covered/evidence)
		}
		for i, t := range terms {
			whole += inDocument[i] * saturate(count(t.Hash, passages...), length(passages...)/(length(all...)/float64(len(docs))), k1)
		}
		for field, share := range fieldShares {
			cosines += share * naiveCosine(within(passages, index.Field(field)), terms, inCosine)
		}
		if slices.Sort(alone); whole > 0 {
			best, second := alone[len(alone)-1], alone[len(alone)-2]
			scores[d.ID] = [2]float64{(best+secondShare*second+bestWindow+lookedShare*looked+whole)/weight + (shortCosines+longCosines*long)*cosines, coverage}
		}
	}
	return scores
}

func neighbourBonus(p naivePassage, t query.Term, terms []query.Term) float64 {
	at := p.first(t.Hash)
	beside := func(other query.Term, by int) bool { return p.first(other.Hash) >= 0 && p.first(other.Hash)+by == at }
	switch {
	case p.field >= index.CountedFields || at < 0:
	case t.Follows >= 0 && beside(terms[t.Follows], 1):
		return nearBonus + pairBonus
	case slices.ContainsFunc(terms, func(other query.Term) bool { return beside(other, 1) || beside(other, -1) }):
		return nearBonus
	}
	return 0
}
