package token

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// unspaced reports whether r is of a script whose words are not set apart, or,
// as in Korean, carry their particles with them.
func unspaced(r rune) bool {
	const thai = 0xe00
	return r >= thai && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai) ||
		r == 'ー' || r == 'ｰ' || r == 'ﾞ' || r == 'ﾟ' || r == '\u3099' || r == '\u309a')
}

// appendUnspaced adds the tokens of a run of unspaced text.
func appendUnspaced(tokens []Token, text string, start, end int) []Token {
	var previous Token
	var previousChar string
	for at := start; at < end; {
		size := max(1, norm.NFKC.NextBoundaryInString(text[at:end], true))
		char := norm.NFKC.String(text[at : at+size])
		current := Token{hash(char), int32(at), int32(at + size), size < end-start}
		// Pairs of hiragana are mostly grammar.
		if previousChar != "" {
			tokens = append(tokens, Token{hash(previousChar + char), previous.Start, current.End, is(previousChar, unicode.Hiragana) && is(char, unicode.Hiragana)})
		}
		if !current.Extra || is(char, unicode.Han) { // one ideograph can be a word
			tokens = append(tokens, current)
		}
		previous, previousChar, at = current, char, at+size
	}
	return tokens
}

func is(char string, script *unicode.RangeTable) bool {
	r, _ := utf8.DecodeRuneInString(char)
	return unicode.Is(script, r)
}
