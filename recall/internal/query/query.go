package query

import (
	"slices"
	"strings"
	"time"

	"gander/recall/internal/index"
	"gander/recall/internal/prose"
	"gander/recall/token"
)

// maxQueryTerms bounds the lookups for a pasted log. Its start is what counts.
const maxQueryTerms = 512

// Query is a prompt or a search, analysed.
type Query struct {
	Terms []Term
	// From and To are a period that it hints at, or zero.
	From, To int64

	analyzer *Analyzer
	text     string
	byHash   map[token.Term]int
	words    []word
}

// Term is one distinct term of a query.
type Term struct {
	Hash token.Term
	// Weight is how much the query stresses it.
	Weight float64
	// Optional terms add to a match, and their absence takes nothing away.
	Optional bool
	// Generic terms would fit any request, and so are weak evidence.
	Generic bool
	// Follows is the index of the term just before it in the query, or -1.
	Follows int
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

// Parse analyses text. now is what a time such as "last week" counts from.
func (a *Analyzer) Parse(text string, now time.Time) *Query {
	q := &Query{analyzer: a, text: text, byHash: map[token.Term]int{}}
	hint := findPeriod(text, now)
	q.From, q.To = hint.from, hint.to
	headline := 0
	if line := prose.FirstLine(text); len(line) < len(strings.TrimSpace(text)) {
		headline = len(line)
	}
	type use struct {
		count    uint32
		headline bool
	}
	var uses []use
	previous, start, end := -1, int32(-1), int32(-1)
	for _, t := range q.analyzer.Tokens(text) {
		i, seen := q.byHash[t.Term]
		if !seen {
			if i = len(q.Terms); i == maxQueryTerms {
				continue
			}
			smallNumber := t.End-t.Start <= 2 && text[t.Start] <= '9'
			q.byHash[t.Term], uses = i, append(uses, use{headline: int(t.End) <= headline})
			q.Terms = append(q.Terms, Term{Hash: t.Term, Optional: true, Generic: smallNumber || IsGeneric(t.Term), Follows: previous})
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
		if t.Weight = index.Damped(index.Counted(use.count, use.headline)); t.Optional {
			t.Weight *= optionalWeight
		} else if IsGeneric(t.Hash) {
			t.Weight *= genericWeight
		}
	}
	return q
}

// Pointed reports whether one word can be the prompt's subject: it is a name
// rather than an everyday word, or the prompt asks about the past.
func (q *Query) Pointed() bool {
	const longWord = 8
	return prose.ContainsAny(strings.ToLower(q.text), "did we", "did you", "did i ", "have we", "was the", "remember", "remind", "last time") ||
		slices.ContainsFunc(q.words, func(w word) bool {
			telling := slices.ContainsFunc(w.parts, func(i int) bool { return !q.Terms[i].Generic })
			return telling && (len(w.text) >= longWord || w.whole >= 0)
		})
}

// HasSubject reports whether any term tells what the query is about.
func (q *Query) HasSubject() bool {
	return slices.ContainsFunc(q.Terms, func(t Term) bool { return !t.Generic && !t.Optional })
}

// Has reports whether a term is one of the query's.
func (q *Query) Has(term token.Term) bool {
	_, ok := q.byHash[term]
	return ok
}
