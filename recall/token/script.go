package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/tamil"
	"golang.org/x/text/unicode/norm"
)

// stemByScript stems a word whose script all but names its language. It must
// come before folding, which would turn Russian's й into и.
func stemByScript(word string) (string, bool) {
	if word[0] < utf8.RuneSelf {
		return "", false
	}
	var stem func(*snowballstem.Env) bool
	switch first, _ := utf8.DecodeRuneInString(word); {
	case unicode.Is(unicode.Cyrillic, first):
		stem = russian.Stem
	case unicode.Is(unicode.Arabic, first):
		stem = arabic.Stem
	case unicode.Is(unicode.Tamil, first):
		stem = tamil.Stem
	default:
		return "", false
	}
	env := snowballstem.NewEnv(cyrillicFolds.Replace(strings.ToLower(norm.NFC.String(word))))
	stem(env)
	return env.Current(), true
}

// cyrillicFolds lets the Russian stemmer take most Ukrainian endings too.
var cyrillicFolds = strings.NewReplacer("ё", "е", "і", "и", "ї", "и", "є", "е")
