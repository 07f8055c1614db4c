package redact

import "strings"

// A lexicon says something of each of its words, whatever their ASCII case.
type lexicon[T comparable] struct {
	meanings map[string]T
	// outlines rules out most other words faster than the map can.
	outlines [1 << 10]bool
}

const longestEntry = 32

func outlineOf(word string) int {
	return (int(word[0]&31)<<5 + int(word[len(word)-1]&31) + len(word)*97) % (1 << 10)
}

// lexiconOf takes, for each meaning, its words with spaces between them.
func lexiconOf[T comparable](lists map[T]string) *lexicon[T] {
	l := &lexicon[T]{meanings: map[string]T{}}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			l.meanings[word], l.outlines[outlineOf(word)] = meaning, true
		}
	}
	return l
}

func wordsOf(list string) *lexicon[bool] { return lexiconOf(map[bool]string{true: list}) }

// of returns a word's meaning, which is the zero value for an unknown word.
func (l *lexicon[T]) of(word string) (meaning T) {
	if word == "" || len(word) > longestEntry || !l.outlines[outlineOf(word)] {
		return meaning
	}
	var folded [longestEntry]byte
	for i := range len(word) {
		folded[i] = lower(word[i])
	}
	return l.meanings[string(folded[:len(word)])]
}
