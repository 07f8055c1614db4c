package recall

import (
	"slices"
	"strings"

	"gander/recall/index"
)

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

// admits decides on a match, given the score of the best that has passed.
func (s Strictness) admits(q *query, m index.Match, best float64) bool {
	scale := float64(s)
	covered := m.Coverage >= minCoverage*scale
	switch {
	case m.Score < minShareOfBest*best:
		return false
	case m.Shared >= 3:
		return covered || max(m.Likeness, m.Cosine) >= minLikeness*scale
	case m.Shared == 2:
		return covered
	}
	return covered && m.Shared == 1 && m.Rarity >= minRarity*scale && q.pointed()
}

// pointed reports whether one word can be the prompt's subject: it is a name
// rather than an everyday word, or the prompt asks about the past.
func (q *query) pointed() bool {
	const longWord = 8
	return containsAny(strings.ToLower(q.text), "did we", "did you", "did i ", "have we", "was the", "remember", "remind", "last time") ||
		slices.ContainsFunc(q.words, func(w word) bool {
			telling := slices.ContainsFunc(w.parts, func(i int) bool { return !q.Terms[i].Generic })
			return telling && (len(w.text) >= longWord || w.whole >= 0)
		})
}
