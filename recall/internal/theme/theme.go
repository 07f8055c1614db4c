// Package theme knows which words are about one subject that teams make rules about. By
// that "containerize the worker" meets a rule about a Dockerfile.
package theme

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/query"
	"gander/recall/token"
)

// lines has one for each theme: its name, the everyday words for it, and after a bar its tools and jargon.
//
//go:embed themes.txt
var lines string

// Theme is a word's. Its Term is 0 if the word has none.
type Theme struct {
	// Term stands for it, so that it can be matched as a word is.
	Term token.Term
	// Everyday says that the word is one for the subject itself, and not for a way of doing it.
	Everyday bool
}

var byTerm = sync.OnceValue(func() map[token.Term]Theme {
	themes, tokenizer := map[token.Term]Theme{}, token.New(1)
	for line := range strings.Lines(lines) {
		name, words, _ := strings.Cut(line, ":")
		everyday := true
		for word := range strings.FieldsSeq(words) {
			everyday = everyday && word != "|"
			tokens := tokenizer.Append(nil, word, false)
			if whole := slices.IndexFunc(tokens, func(t token.Token) bool { return t.Extra }); whole >= 0 { // "i18n" is not "i"
				tokens = tokens[whole : whole+1]
			}
			if len(tokens) == 1 && !query.IsGeneric(tokens[0].Term) {
				themes[tokens[0].Term] = Theme{token.Exact("theme", name), everyday}
			}
		}
	}
	return themes
})

// Of looks a word up.
func Of(term token.Term) Theme { return byTerm()[term] }
