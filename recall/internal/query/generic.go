package query

import (
	"sync"

	"gander/recall/token"
)

// genericWords would fit a request about anything: courtesies, everyday verbs,
// the words for any programming job, and the headings of any bug report. A history of thousands shows
// that they are common, but a new user's two sessions cannot.
const genericWords = `
	yes yeah yep ok okay sure please thanks thank hi hello hey sorry great good nice perfect fine cool right wrong well
	go ahead carry continue proceed wait stop start begin next last first second third previous earlier before ago back still
	already yet really actually maybe instead else anyway one two something anything everything nothing thing stuff way
	time today let get make take give put keep try use need want like look see show tell say ask know think mean help
	find come work seem happen remember remind recall decide understand explain describe summarise summarize summary
	fix solve resolve change update add remove delete create write read check run test build implement revert undo redo
	retry commit push finish handle bug issue problem error fail broken code file project option approach solution
	new old better best many much lot little bit lgtm awesome excellent interesting brilliant wonderful fantastic
	whatever exactly absolutely definitely correct sound agree appreciate nevermind goodbye morning refactor clean
	git repo repository codebase branch diff status staged pr merge rebase review report finding inspect current latest ship
	main master pull conflict readme ci line
	description expected actual behavior behaviour reproduce step additional context`

// upkeepWords name what every project has seen to again and again. Beside other words they tell
// something. Alone they ask for a chore, and the last one is no guide to it.
const upkeepWords = `changelog documentation docstring comment dependency dependencies requirement lockfile package version release
	formatting formatter warning typecheck coverage configuration gitignore snapshot benchmark pipeline workflow`

// partingWords can be a subject, but do not make a message one of substance.
const partingWords = `cheers thx mate buddy dude bye`

var genericTerms, upkeepTerms, partingTerms = setOf(genericWords), setOf(upkeepWords), setOf(partingWords)

func setOf(words string) func() map[token.Term]bool {
	return sync.OnceValue(func() map[token.Term]bool {
		terms := map[token.Term]bool{}
		for _, t := range token.New(coldCache).Append(nil, words, true) {
			terms[t.Term] = true
		}
		return terms
	})
}

// IsGeneric reports whether a term would fit a request about anything.
func IsGeneric(term token.Term) bool { return genericTerms()[term] }

// Substantial reports whether text is about something, unlike "ok, do that".
func (a *Analyzer) Substantial(text string) bool {
	const enough, longestAside = 2, 100
	if len(text) > longestAside {
		return true
	}
	telling := 0
	filler := findFiller(text)
	for _, t := range a.Tokens(text) {
		if !IsGeneric(t.Term) && !partingTerms()[t.Term] && !filler.holds(text, t) {
			telling++
		}
	}
	return telling >= enough
}
