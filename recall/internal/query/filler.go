package query

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gander/recall/token"
)

// fillerWords gives each folded word the set of languages that it is filler in.
var fillerWords = sync.OnceValue(func() map[string]uint32 {
	words := map[string]uint32{}
	for i, l := range languages {
		for word := range strings.FieldsSeq(token.Fold(l.filler)) {
			words[word] |= 1 << i
		}
	}
	return words
})

// filler is what a text has of the filler of languages other than English.
type filler struct {
	// languages is the set of those that the text seems to be in.
	languages uint32
	// english says that it has English function words, and no more of another's.
	english bool
	// covered marks the bytes of unspaced filler. It is nil if there is none.
	covered []bool
}

// findFiller tells a text's language from its start. One language's filler is
// another's subject, as "die" and "war" are, so only the likeliest count.
func findFiller(text string) (f filler) {
	const start = 400
	var votes [32]int
	var words, english int
	for word := range strings.FieldsFuncSeq(token.Fold(text[:min(len(text), start)]), isBetweenWords) {
		if words++; token.IsStopWord(word) {
			english++
		}
		for set := fillerWords()[word]; set != 0; set &= set - 1 {
			votes[bits.TrailingZeros32(set)]++
		}
	}
	most := slices.Max(votes[:])
	foreign := most > english && (most >= 2 || words <= 2)
	f.english = english > 0 && !foreign
	for i, n := range votes {
		if foreign && n == most {
			f.languages |= 1 << i
		}
	}
	f.covered = coverUnspaced(text)
	return f
}

func isBetweenWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '_'
}

func coverUnspaced(text string) (covered []bool) {
	const longest, thai = 2000, 0xe00
	text = text[:min(len(text), longest)]
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= thai && unicode.IsLetter(r) }) {
		return nil
	}
	covered = make([]bool, len(text))
	for piece := range strings.FieldsSeq(unspacedFiller) {
		for at := 0; ; {
			i := strings.Index(text[at:], piece)
			if i < 0 {
				break
			}
			at += i + copy(covered[at+i:], slices.Repeat([]bool{true}, len(piece)))
		}
	}
	return covered
}

// holds reports whether a token of text is filler. A pair of characters is so if
// either is, and a pair of hiragana is grammar.
func (f filler) holds(text string, t token.Token) bool {
	if int(t.End) <= len(f.covered) && (f.covered[t.Start] || f.covered[t.End-1] || t.Extra && isHiragana(text[t.Start:t.End])) {
		return true
	}
	return f.languages != 0 && fillerWords()[token.Fold(text[t.Start:t.End])]&f.languages != 0
}

func isHiragana(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.Is(unicode.Hiragana, r) })
}
