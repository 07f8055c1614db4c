package pathname

import (
	_ "embed"
	"strings"
	"unicode/utf8"
)

// compositions has a line for each character that Unicode takes apart: itself, and then its
// parts. The shim may not import the library that knows them, so a test holds this to it.
//
//go:embed compositions.txt
var compositions string

func decomposed(name string) string {
	// A Hangul syllable is worked out from its number.
	const syllable, syllables, lead, vowel, tail, vowels, tails = 0xAC00, 11172, 0x1100, 0x1161, 0x11A7, 21, 28
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return name
	}
	var parts []rune
	for _, r := range name {
		if n := r - syllable; n >= 0 && n < syllables {
			if parts = append(parts, lead+n/tails/vowels, vowel+n/tails%vowels); n%tails > 0 {
				parts = append(parts, tail+n%tails)
			}
		} else if _, after, ok := strings.Cut(compositions, "\n"+string(r)); ok {
			line, _, _ := strings.Cut(after, "\n")
			parts = append(parts, []rune(strings.TrimSuffix(line, "\r"))...)
		} else {
			parts = append(parts, r)
		}
	}
	return string(parts)
}
