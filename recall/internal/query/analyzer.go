// Package query turns a prompt or a search into terms to look for, with what
// they weigh, the words they came from, and any time or phrase that it names.
package query

import (
	"slices"
	"sync"

	"gander/recall/token"
)

// A tokenizer's cache, in bits.
const warmCache, coldCache = 14, 6

// Analyzer splits text as the index does. It is safe for concurrent use. A
// nil Analyzer works too, only more slowly.
type Analyzer struct {
	// warm's cache outlives garbage collections, as a pool's would not. A caller
	// that finds it in use makes do with a cold one.
	mu   sync.Mutex
	warm *token.Tokenizer
}

// NewAnalyzer returns an Analyzer that remembers the words it has met.
func NewAnalyzer() *Analyzer { return &Analyzer{warm: token.New(warmCache)} }

// Tokens splits text.
func (a *Analyzer) Tokens(text string) []token.Token {
	tokens := make([]token.Token, 0, len(text)/4)
	if a == nil || !a.mu.TryLock() {
		return token.New(coldCache).Append(tokens, text, true)
	}
	defer a.mu.Unlock()
	return a.warm.Append(tokens, text, true)
}

// Terms returns the distinct terms of text, sorted.
func (a *Analyzer) Terms(text string) []token.Term {
	var terms []token.Term
	for _, t := range a.Tokens(text) {
		terms = append(terms, t.Term)
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// HasAll reports whether text has the term of every wanted token.
func (a *Analyzer) HasAll(text string, wanted []token.Token) bool {
	if len(wanted) == 0 {
		return true
	}
	have := a.Tokens(text)
	return !slices.ContainsFunc(wanted, func(w token.Token) bool {
		return !slices.ContainsFunc(have, func(t token.Token) bool { return t.Term == w.Term })
	})
}
