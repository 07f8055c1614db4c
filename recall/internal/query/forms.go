package query

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"

	"gander/recall/internal/index"
)

const (
	// maxInflected is the most words of a query whose forms are looked for.
	maxInflected = 32
	// shortestStem keeps short words from being taken for each other.
	shortestStem = 4
	// longestInflected is in bytes. Anything longer is no word of any language.
	longestInflected = 48
)

// AddForms lets each word match its other forms that the index holds. The index
// stems the Latin script as English, which leaves Datenbank apart from
// Datenbanken. It holds only hashes, so each possible form is tried.
//
// If the query's language is not clear, as with a few keywords, only a word that
// occurs nowhere is tried, but in every language.
func (q *Query) AddForms(shards []index.Shard) {
	if q.filler.english || q.filler.languages == 0 && len(q.words) > maxTyped/2 {
		return
	}
	for _, w := range q.words[:min(len(q.words), maxInflected)] {
		if len(w.parts) != 1 || len(w.text) > longestInflected || w.whole >= 0 || strings.ContainsFunc(w.text, func(r rune) bool { return !unicode.Is(unicode.Latin, r) }) {
			continue
		}
		t := &q.Terms[w.parts[0]]
		if t.Generic || q.filler.languages == 0 && index.Holds(shards, t.Hash) {
			continue
		}
		for _, form := range q.analyzer.Terms(inflections(strings.ToLower(w.text), q.filler.languages)) {
			if !q.Has(form) && !IsGeneric(form) && index.MayHold(shards, form) {
				t.Forms, q.byHash[form] = append(t.Forms, form), w.parts[0]
			}
		}
	}
}

// inflections lists what a word might become in a set of languages, or with
// none, in any.
func inflections(word string, set uint32) string {
	var forms strings.Builder
	for i, l := range languages {
		if l.endings == "" || set != 0 && set&(1<<i) == 0 {
			continue
		}
		if stem := l.stemOf(word); utf8.RuneCountInString(stem) >= shortestStem {
			forms.WriteString(stem + " ")
			for ending := range strings.FieldsSeq(l.endings) {
				forms.WriteString(stem + ending + " ")
			}
		}
	}
	return forms.String()
}

// stemOf takes off the longest ending, for a language that Snowball lacks.
func (l language) stemOf(word string) string {
	if l.stem != nil {
		env := snowballstem.NewEnv(word)
		l.stem(env)
		return env.Current()
	}
	stem := word
	for ending := range strings.FieldsSeq(l.endings) {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) < len(stem) {
			stem = rest
		}
	}
	return stem
}
