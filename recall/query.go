package recall

import (
	"slices"
	"strings"
	"sync"
	"time"

	"gander/recall/index"
	"gander/recall/token"
)

// maxQueryTerms bounds the lookups for a pasted log. Its start is what counts.
const maxQueryTerms = 512

// warm is a tokenizer whose cache outlives garbage collections, as a pool's
// would not. A query that finds it in use makes do with a cold one.
var warm struct {
	sync.Mutex
	*token.Tokenizer
}

func tokenize(text string) []token.Token {
	const warmCache, coldCache = 14, 6
	tokens := make([]token.Token, 0, len(text)/4)
	if !warm.TryLock() {
		return token.New(coldCache).Append(tokens, text, true)
	}
	defer warm.Unlock()
	if warm.Tokenizer == nil {
		warm.Tokenizer = token.New(warmCache)
	}
	return warm.Append(tokens, text, true)
}

// query is a prompt or a search, analysed.
type query struct {
	index.Query
	text   string
	byTerm map[token.Term]int
	words  []word
}

// word is one word as the user wrote it, and the indexes of its terms.
type word struct {
	text  string
	start int
	parts []int
	whole int // or -1
}

// What a term weighs in ranking, beside an ordinary one.
const genericWeight, optionalWeight = 0.7, 0.5

func parseQuery(text string, now time.Time) *query {
	q := &query{text: text, byTerm: map[token.Term]int{}}
	hint := findPeriod(text, now)
	q.From, q.To = hint.from, hint.to
	headline := 0
	if line := firstLine(text); len(line) < len(strings.TrimSpace(text)) {
		headline = len(line)
	}
	type use struct {
		count    int
		headline bool
	}
	var uses []use
	previous, start, end := -1, int32(-1), int32(-1)
	for _, t := range tokenize(text) {
		i, seen := q.byTerm[t.Term]
		if !seen {
			if i = len(q.Terms); i == maxQueryTerms {
				continue
			}
			smallNumber := t.End-t.Start <= 2 && text[t.Start] <= '9'
			q.byTerm[t.Term], uses = i, append(uses, use{headline: int(t.End) <= headline})
			q.Terms = append(q.Terms, index.QueryTerm{Term: t.Term, Optional: true, Generic: smallNumber || isGeneric(t.Term), Follows: previous})
		}
		uses[i].count++
		if namesTime := int(t.Start) >= hint.start && int(t.End) <= hint.end; !t.Extra && !namesTime {
			q.Terms[i].Optional = false
		}
		if t.Start != start || t.End != end {
			start, end = t.Start, t.End
			q.words = append(q.words, word{text: text[start:end], start: int(start), whole: -1})
		}
		if w := &q.words[len(q.words)-1]; t.Extra {
			w.whole = i
		} else {
			w.parts, previous = append(w.parts, i), i
		}
	}
	for i, use := range uses {
		t := &q.Terms[i]
		if t.Weight = index.Damped(use.count, use.headline); t.Optional {
			t.Weight *= optionalWeight
		} else if isGeneric(t.Term) {
			t.Weight *= genericWeight
		}
	}
	return q
}

// matchedWords returns the query's words that a match holds: whole, or in all
// their parts.
func (q *query) matchedWords(m index.Match) []string {
	const most, longestWord = 12, 200
	held := make([]bool, len(q.Terms))
	for _, i := range m.Terms {
		held[i] = true
	}
	var words []string
	for _, w := range q.words {
		matched := w.whole >= 0 && held[w.whole] || len(w.parts) > 0 && !slices.ContainsFunc(w.parts, func(i int) bool { return !held[i] })
		if matched && !slices.ContainsFunc(words, func(seen string) bool { return strings.EqualFold(seen, w.text) }) {
			words = append(words, clip(w.text, longestWord))
		}
		if len(words) == most {
			break
		}
	}
	return words
}

// overlap counts the query's distinct terms in text, telling ones double.
func (q *query) overlap(text string) int {
	var seen []int
	score := 0
	for _, t := range tokenize(text) {
		if i, ok := q.byTerm[t.Term]; ok && !slices.Contains(seen, i) {
			seen = append(seen, i)
			if score++; !q.Terms[i].Generic {
				score++
			}
		}
	}
	return score
}

// Spans returns the byte ranges of text that match a search.
func Spans(search, text string) [][2]int {
	q := parseQuery(search, time.Time{})
	var spans [][2]int
	for _, t := range tokenize(text) {
		if _, ok := q.byTerm[t.Term]; !ok {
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
