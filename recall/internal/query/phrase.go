package query

import (
	"slices"
	"strings"
	"unicode"

	"gander/recall/token"
)

// SplitAtQuotes splits text at its quotes. In a pasted log they are not the user's.
func SplitAtQuotes(text string) []string {
	if strings.Contains(strings.TrimSpace(text), "\n") {
		return nil
	}
	return strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(text), `"`)
}

// Phrases lists what text has in quotes.
func Phrases(text string) []string {
	var phrases []string
	pieces := SplitAtQuotes(text)
	for i := 1; i < len(pieces)-1; i += 2 {
		if phrase := Normalise(pieces[i]); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// HasPhrases reports whether text has every one.
func HasPhrases(text string, phrases []string) bool {
	if len(phrases) > 0 {
		text = Normalise(text)
	}
	return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
}

// Normalise ignores case, accents and the punctuation between words.
func Normalise(text string) string {
	return strings.Join(strings.FieldsFunc(token.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), " ")
}
