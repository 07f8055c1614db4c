package recall

import "gander/recall/index"

// Strictness scales the evidence that a hit needs.
type Strictness float64

// The levels of the strictness setting.
const (
	Loose  Strictness = 0.75
	Normal Strictness = 1
	Strict Strictness = 1.25
)

func (s Strictness) admits(m index.Match, best float64) bool {
	return m.Coverage >= 0.6*float64(s) && m.Shared >= 2 || m.Cosine >= 0.25*float64(s) && m.Shared >= 3
}
