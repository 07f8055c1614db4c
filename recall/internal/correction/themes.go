package correction

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/query"
	"gander/recall/token"
)

// themeWords has a line for each subject that teams make rules about: its name, and words that
// nearly always mean it. By them "containerize the worker" meets a rule about a Dockerfile.
//
//go:embed themes.txt
var themeWords string

// themeOf gives a word's theme a term, so that it can be matched as a word is.
var themeOf = sync.OnceValue(func() map[token.Term]token.Term {
	themes, tokenizer := map[token.Term]token.Term{}, token.New(1)
	for line := range strings.Lines(themeWords) {
		name, words, _ := strings.Cut(line, ":")
		for word := range strings.FieldsSeq(words) {
			tokens := tokenizer.Append(nil, word, false)
			if whole := slices.IndexFunc(tokens, func(t token.Token) bool { return t.Extra }); whole >= 0 { // "i18n" is not "i"
				tokens = tokens[whole : whole+1]
			}
			if len(tokens) == 1 && !query.IsGeneric(tokens[0].Term) {
				themes[tokens[0].Term] = token.Exact("theme", name)
			}
		}
	}
	return themes
})

// themes lists those of a phrase's words.
func (p phrase) themes() (all phrase) {
	for _, term := range p {
		if theme, ok := themeOf()[term]; ok && !slices.Contains(all, theme) {
			all = append(all, theme)
		}
	}
	return all
}

// themed is its telling words, and their themes.
func (p phrase) themed() phrase { return append(p.telling(), p.themes()...) }
