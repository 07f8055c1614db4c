package rank

// Strictness scales the evidence that a hit needs.
type Strictness float64

// The levels of the strictness setting.
const (
	Loose  Strictness = 0.8
	Normal Strictness = 1
	Strict Strictness = 1.2
)

// A match passes the gate in one of two ways. Most of the prompt is found in
// one place, which is how a short question finds a long session. Or the prompt
// and the session, or one place in it, are alike, which is how a pasted report
// finds an earlier one. Neither depends on the size of the history.
const (
	minCoverage = 0.6
	minLikeness = 0.2
	// minRarity is what a prompt's only telling word needs.
	minRarity = 0.7
	// A second or third hit must score this share of the first's.
	minShareOfBest = 0.5
)

// Admits is the gate. best is the score of the best match that has passed it.
func (s Strictness) Admits(m Match, best float64) bool {
	return m.Score >= minShareOfBest*best && s.convincedBy(m.Evidence)
}

func (s Strictness) convincedBy(e Evidence) bool {
	scale := float64(s)
	covered := e.Coverage >= minCoverage*scale
	switch {
	case e.Shared >= 3:
		return covered || max(e.Likeness, e.Cosine) >= minLikeness*scale
	case e.Shared == 2:
		return covered
	}
	return covered && e.Pointed && e.Rarity >= minRarity*scale
}
