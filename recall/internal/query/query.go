package query

import (
	"maps"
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
	filler   filler
}

// Term is one distinct term of a query.
type Term struct {
	Hash token.Term
	// Forms are other terms that count as this one.
	Forms []token.Term
	// Weight is how much the query stresses it.
	Weight float64
	// Optional terms add to a match, and their absence takes nothing away.
	Optional bool
	// Generic terms would fit any request, and so are weak evidence.
	Generic bool
	// Follows is the index of the term just before it in the query, or -1.
	Follows int
	// Place is the position of its first use among the query's terms, from 1. It
	// is 0 for a second reading of words that other terms cover.
	Place int
	// Word is the same among its words, of which a path or an identifier is one.
	Word int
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
	q := &Query{analyzer: a, text: text, byHash: map[token.Term]int{}, filler: findFiller(text)}
	hint, links := findPeriod(text, now), findLinks(text)
	q.From, q.To = hint.from, hint.to
	headline := 0
	if line := prose.FirstLine(text); len(line) < len(strings.TrimSpace(text)) {
		headline = len(line)
	}
	var uses []use
	previous, place, words, end := -1, 0, 0, int32(0)
	for _, t := range a.Tokens(text) {
		if !t.Extra {
			if place++; place == 1 || t.Start > end && strings.ContainsAny(text[end:t.Start], " \t\n") || t.Start < end && t.End > end {
				words++ // after a space, or at the next character of unspaced text
			}
			end = t.End
		}
		i, seen := q.byHash[t.Term]
		if !seen {
			if i = len(q.Terms); i == maxQueryTerms {
				continue
			}
			q.byHash[t.Term], uses = i, append(uses, use{headline: int(t.End) <= headline, filler: true})
			q.Terms = append(q.Terms, Term{Hash: t.Term, Optional: true, Follows: previous})
			if !t.Extra {
				q.Terms[i].Place, q.Terms[i].Word, uses[i].smallNumber = place, words, t.End-t.Start <= 2 && text[t.Start] <= '9'
			}
		}
		role := roleIn(links, t)
		uses[i].count++
		uses[i].filler = uses[i].filler && (role == siteRole || q.filler.holds(text, t))
		if namesTime := int(t.Start) >= hint.start && int(t.End) <= hint.end; role == pageRole || !t.Extra && !namesTime && role != siteRole {
			q.Terms[i].Optional = false
		}
		if q.addToWord(t, i); !t.Extra {
			previous = i
		}
	}
	for i, use := range uses {
		use.weigh(&q.Terms[i])
	}
	return q
}

// Clone returns a query that forms can be added to, without changing this one.
func (q *Query) Clone() *Query {
	clone := *q
	clone.Terms, clone.byHash = slices.Clone(q.Terms), maps.Clone(q.byHash)
	return &clone
}

// use is how a query uses a term.
type use struct {
	count       uint32
	headline    bool
	filler      bool // wherever it stands
	smallNumber bool
}

func (u use) weigh(t *Term) {
	generic := u.filler || IsGeneric(t.Hash)
	t.Generic, t.Weight = generic || u.smallNumber, index.Damped(index.Counted(u.count, u.headline))
	if t.Optional {
		t.Weight *= optionalWeight
	} else if generic {
		t.Weight *= genericWeight
	}
}

func (q *Query) addToWord(t token.Token, term int) {
	text, last := q.text[t.Start:t.End], len(q.words)-1
	if last < 0 || q.words[last].start != int(t.Start) || len(q.words[last].text) != len(text) {
		q.words, last = append(q.words, word{text: text, start: int(t.Start), whole: -1}), last+1
	}
	if w := &q.words[last]; t.Extra {
		w.whole = term
	} else {
		w.parts = append(w.parts, term)
	}
}

// Pointed reports whether one word can be the prompt's subject: it is a name
// rather than an everyday word, or the prompt asks about the past.
func (q *Query) Pointed() bool {
	const longWord = 8
	return q.AboutThePast() ||
		slices.ContainsFunc(q.words, func(w word) bool {
			telling := slices.ContainsFunc(w.parts, func(i int) bool { return !q.Terms[i].Generic && !upkeepTerms()[q.Terms[i].Hash] })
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

// Text is what was parsed.
func (q *Query) Text() string { return q.text }

func (q *Query) says(phrases ...string) bool {
	const start = 2 << 10
	return prose.ContainsAny(" "+Normalise(q.text[:min(len(q.text), start)])+" ", phrases...)
}

// AboutThePast reports whether the query asks what happened before.
func (q *Query) AboutThePast() bool {
	return q.says(" did we ", " did you ", " did i ", " have we ", " was the ", " remember ", " remind ", " last time ")
}

// AboutThePresent reports whether the query points at how things stand now, so that
// its answer changes from one day to the next.
func (q *Query) AboutThePresent() bool {
	return q.says(" this branch ", " this pr ", " this diff ", " this change ", " this commit ", " these changes ", " my changes ", " the changes ", " uncommitted ", " staged ",
		" right now ", " currently ", " at the moment ", " today ", " still running ", " status ",
		" diesem branch ", " die anderungen ", " gerade ", " esta rama ", " los cambios ", " cette branche ", " les modifications ", " этои ветке ", " сеичас ")
}

// AsksForACause reports whether it asks why something is so, which outlasts the look that found
// out. Why a check fails does not: that is another failure each time.
func (q *Query) AsksForACause() bool {
	return q.says(" why ", " warum ", " pourquoi ", " почему ") && !q.says(" fail", " red ", " broke", " this branch ", " this pr ", " right now ")
}
