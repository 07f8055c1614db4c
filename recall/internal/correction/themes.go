package correction

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/query"
	"gander/recall/token"
)

// themeWords has a line for each subject that teams make rules about: its name, the everyday words
// for it, and after a bar its tools and jargon. By them "containerize the worker" meets a rule about a Dockerfile.
//
//go:embed themes.txt
var themeWords string

type theme struct {
	// term stands for it, so that it can be matched as a word is.
	term token.Term
	// everyday says that the word is one for the subject itself, and not for a way of doing it.
	everyday bool
}

var themeOf = sync.OnceValue(func() map[token.Term]theme {
	themes, tokenizer := map[token.Term]theme{}, token.New(1)
	for line := range strings.Lines(themeWords) {
		name, words, _ := strings.Cut(line, ":")
		everyday := true
		for word := range strings.FieldsSeq(words) {
			everyday = everyday && word != "|"
			tokens := tokenizer.Append(nil, word, false)
			if whole := slices.IndexFunc(tokens, func(t token.Token) bool { return t.Extra }); whole >= 0 { // "i18n" is not "i"
				tokens = tokens[whole : whole+1]
			}
			if len(tokens) == 1 && !query.IsGeneric(tokens[0].Term) {
				themes[tokens[0].Term] = theme{token.Exact("theme", name), everyday}
			}
		}
	}
	return themes
})

// themes lists those of a phrase's words.
func (p phrase) themes() (all phrase) {
	for _, term := range p {
		if theme, ok := themeOf()[term]; ok && !slices.Contains(all, theme.term) {
			all = append(all, theme.term)
		}
	}
	return all
}

// themed is its telling words, and their themes.
func (p phrase) themed() phrase { return append(p.telling(), p.themes()...) }
