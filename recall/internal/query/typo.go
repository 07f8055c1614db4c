package query

import (
	"slices"
	"strings"
	"unicode"

	"gander/recall/internal/index"
	"gander/recall/token"
)

const (
	// A shorter word has too many neighbours, and a longer one is no word.
	shortestTypo = 5
	longestTypo  = 24
	// maxTyped is the most words in a search that was typed, not pasted.
	maxTyped = 24
	alphabet = "abcdefghijklmnopqrstuvwxyz"
)

// Corrected is the query's text with each word that occurs nowhere replaced by
// the commonest one in shards that is a single slip away. The index holds only
// hashes, so it tries every slip.
func (q *Query) Corrected(shards, everywhere []index.Shard) string {
	text, phrases := q.text, Phrases(q.text)
	if len(q.words) > maxTyped {
		return text
	}
	for _, w := range slices.Backward(q.words) { // so that each change leaves the earlier words in place
		typed := strings.ToLower(w.text)
		if len(w.parts) == 0 || len(typed) < shortestTypo || len(typed) > longestTypo || strings.Trim(typed, alphabet) != "" ||
			slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(phrase, typed) }) ||
			!slices.ContainsFunc(w.parts, func(i int) bool {
				t := q.Terms[i]
				return !t.Generic && !t.Optional && !slices.ContainsFunc(t.Forms, func(form token.Term) bool { return index.Holds(shards, form) }) &&
					!index.Holds(everywhere, t.Hash)
			}) {
			continue
		}
		best, most := w.text, 0
		for _, slip := range slips(typed) {
			if tokens := q.analyzer.Tokens(slip); len(tokens) == 1 {
				if n := index.Frequency(shards, tokens[0].Term); n > most {
					best, most = slip, n
				}
			}
		}
		text = text[:w.start] + best + text[w.start+len(w.text):]
	}
	return text
}

// slips lists a word with two letters swapped, or one dropped, added or changed.
func slips(word string) []string {
	var all []string
	for i := range len(word) + 1 {
		before, after := word[:i], word[i:]
		if len(after) > 1 {
			all = append(all, before+after[1:2]+after[:1]+after[2:])
		}
		if after != "" {
			all = append(all, before+after[1:])
		}
		for _, c := range alphabet {
			all = append(all, before+string(c)+after)
			if after != "" && i > 0 { // people rarely miss the first letter
				all = append(all, before+string(c)+after[1:])
			}
		}
	}
	return all
}

// Completed finishes the last word of a text, if that occurs nowhere and a few more letters
// make one that does. The index holds only hashes, so it has to try them all.
func (a *Analyzer) Completed(text string, shards []index.Shard) string {
	const shortest = 3
	word := text[len(strings.TrimRightFunc(text, unicode.IsLetter)):]
	tokens := a.Tokens(word)
	if len(word) < shortest || len(tokens) == 0 || index.Holds(shards, tokens[len(tokens)-1].Term) {
		return text
	}
	letters := 3
	if len(shards) > 1 { // each is looked in
		letters = 2
	}
	tokenizer, endings := token.New(4), []string{""}
	for range letters {
		var longer []string
		best, most := "", 0
		for _, start := range endings {
			for letter := 'a'; letter <= 'z'; letter++ {
				ending := start + string(letter)
				longer, tokens = append(longer, ending), tokenizer.Append(tokens[:0], word+ending, false)
				if len(tokens) == 0 {
					continue
				}
				if n := index.Frequency(shards, tokens[len(tokens)-1].Term); n > most {
					best, most = ending, n
				}
			}
		}
		if endings = longer; most > 0 {
			return text + best
		}
	}
	return text
}
