package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold lowers case, and drops accents and compatibility forms.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(letterFolds.Replace(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // combining accents
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))))
}

// letterFolds covers the letters that Unicode does not decompose.
var letterFolds = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "ı", "i", "ς", "σ")

// appendFolded appends a word's Fold, less its underscores.
func appendFolded(folded []byte, word string) []byte {
	from := len(folded)
	for i := range len(word) {
		c := word[i]
		if c >= utf8.RuneSelf {
			return append(folded[:from], strings.ReplaceAll(Fold(word), "_", "")...)
		}
		if c-'A' <= 'Z'-'A' {
			c += 'a' - 'A'
		}
		if c != '_' {
			folded = append(folded, c)
		}
	}
	return folded
}

func isASCII(text string) bool {
	var all byte
	for i := range len(text) {
		all |= text[i]
	}
	return all < utf8.RuneSelf
}
