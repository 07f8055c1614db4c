package rank

// Strictness scales the evidence that a hit needs.
type Strictness float64

// The levels of the strictness setting.
const (
	Loose  Strictness = 0.8
	Normal Strictness = 1
	Strict Strictness = 1.2
)

// Gate decides whether a match is worth the model's attention. What it asks for
// depends on how many telling words the prompt and one place in the session share.
type Gate struct {
	// With three or more, either the two requests are alike, by Asked, or these
	// weights of the evidence add up to 1.
	Asked                                      float64
	Coverage, Likeness, Whole, LongWhole, Lead float64
	// With fewer, they must be this much of the prompt.
	Covered float64
	// Two or more must be this rare together. Commoner words meet by chance.
	Rarity float64
	// A second or third hit must score ShareOfBest of the first's. It needs Further
	// more evidence, and FurtherIfShort more again if the prompt is a few words.
	ShareOfBest, Further, FurtherIfShort float64
}

// Fitted is the gate that `task fit` finds on the labelled sets.
func Fitted() Gate {
	return Gate{
		Asked: 0.15, Coverage: 0.7, Likeness: 1.7, Whole: 2.75, LongWhole: 1, Lead: 0.55, Covered: 0.6, Rarity: 0.7,
		ShareOfBest: 0.65, Further: -0.2, FurtherIfShort: 0.25,
	}
}

// loneRarity is what a prompt's only telling word needs.
const loneRarity = 0.7

// Admits judges a match. best is the score of the best that has passed.
func (g Gate) Admits(m Match, best float64, s Strictness) bool {
	scale, e := float64(s), m.Evidence
	if best > 0 {
		scale *= 1 + g.Further + g.FurtherIfShort*(1-e.Long)
	}
	covered := e.Coverage >= g.Covered*scale
	switch {
	case m.Score < g.ShareOfBest*best:
		return false
	case e.Shared < 2:
		return covered && e.Pointed && e.Rarity >= loneRarity*scale
	case e.Rarity < g.Rarity:
		return false
	case e.Shared == 2:
		return covered
	}
	return e.Asked >= g.Asked*scale || g.Coverage*e.Coverage+g.Likeness*e.Likeness+(g.Whole+g.LongWhole*e.Long)*e.Whole+g.Lead*e.Lead >= scale
}

// Commonplace reports whether a match has enough of the prompt, but in words that tell too little.
func (g Gate) Commonplace(m Match, s Strictness) bool {
	return m.Coverage >= g.Covered*float64(s) && (m.Shared < 2 || m.Rarity < g.Rarity)
}
