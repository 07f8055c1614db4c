package query

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// MatchedWords returns the query's words that some of its terms make up: whole, or
// in all their parts.
func (q *Query) MatchedWords(terms []int) []string {
	const most, longestWord = 12, 200
	held := make([]bool, len(q.Terms))
	for _, i := range terms {
		held[i] = true
	}
	var words []string
	for _, w := range q.words {
		matched := w.whole >= 0 && held[w.whole] || len(w.parts) > 0 && !slices.ContainsFunc(w.parts, func(i int) bool { return !held[i] })
		if matched && !slices.ContainsFunc(words, func(seen string) bool { return strings.EqualFold(seen, w.text) }) {
			words = append(words, prose.Clip(w.text, longestWord))
		}
		if len(words) == most {
			break
		}
	}
	return words
}

// Overlap counts the query's distinct terms in text, telling ones double.
func (q *Query) Overlap(text string) int {
	var seen []int
	score := 0
	for _, t := range q.analyzer.Tokens(text) {
		if i, ok := q.byHash[t.Term]; ok && !slices.Contains(seen, i) {
			seen = append(seen, i)
			if score++; !q.Terms[i].Generic {
				score++
			}
		}
	}
	return score
}

// Spans returns the byte ranges of text that match.
func (q *Query) Spans(text string) [][2]int {
	var spans [][2]int
	for _, t := range q.analyzer.Tokens(text) {
		if _, ok := q.byHash[t.Term]; !ok {
			continue
		}
		span := [2]int{int(t.Start), int(t.End)}
		for len(spans) > 0 && span[0] <= spans[len(spans)-1][1] {
			last := spans[len(spans)-1]
			span, spans = [2]int{min(span[0], last[0]), max(span[1], last[1])}, spans[:len(spans)-1]
		}
		spans = append(spans, span)
	}
	return spans
}

// Names reports whether text has a telling word of the query, or all of it.
func (q *Query) Names(text string) bool {
	held := 0
	for _, term := range q.analyzer.Terms(text) {
		if i, ok := q.byHash[term]; ok {
			held++
			if !q.Terms[i].Generic || held == len(q.Terms) {
				return true
			}
		}
	}
	return false
}

// FirstMatch finds the first word of text that is a telling one of the query's.
func (q *Query) FirstMatch(text string) (start, end int, ok bool) {
	for _, t := range q.analyzer.Tokens(text) {
		if i, ok := q.byHash[t.Term]; ok && !q.Terms[i].Generic {
			return int(t.Start), int(t.End), true
		}
	}
	return 0, 0, false
}

// SoleIdentifier returns the query if it is one word of several parts, or else "".
func (q *Query) SoleIdentifier() string {
	for _, w := range q.words {
		if w.whole >= 0 && w.text == strings.TrimSpace(q.text) {
			return w.text
		}
	}
	return ""
}
