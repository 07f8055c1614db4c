// Package token turns text into the terms that are indexed and searched.
//
// An identifier gives its parts and itself: rotateKey is rotate, key and
// rotatekey. Two words joined by punctuation, as in net/http or auth.go, also
// give the pair. Words are stemmed as their script suggests, the Latin one as
// English, and case and accents are folded. Scripts written without spaces give overlapping pairs of characters.
//
// A term is a hash, so the index holds no text. Any change to the terms that a
// text gives needs a new index.Version.
package token

import "strings"

// Term is the hash of a word's folded stem.
type Term uint64

// TermBits keeps the chance that a query word collides with any of a million
// others below one in a million.
const TermBits = 40

// Token is one term at one place.
type Token struct {
	Term Term
	// Start and End are the byte offsets of the word it came from.
	Start, End int32
	// Extra marks a second reading of text that other tokens already cover.
	Extra bool
}

// hash is FNV-1a.
func hash[Text string | []byte](text Text) Term {
	const offset, prime = 14695981039346656037, 1099511628211
	h := uint64(offset)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * prime
	}
	// FNV mixes its high bits poorly, and those are the ones that are kept.
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return Term((h ^ h>>29) * 0xbf58476d1ce4e5b9 >> (64 - TermBits))
}

// Exact is the term for a key that is not a word, such as an error's
// signature. No text gives it.
func Exact(kind, key string) Term { return hash(strings.Join([]string{"", kind, key}, "\x00")) }
