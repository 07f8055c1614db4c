package unfinished

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/theme"
	"gander/recall/token"
)

// Later work often has most of an item's words and yet is other work: the same done to
// another thing, or something else done to the same thing.

// pair is two telling words with only a space between them.
type pair struct{ first, second token.Term }

func pairsOf(a *query.Analyzer, text string) (pairs []pair) {
	const opening = 200
	var last token.Token
	for _, t := range a.Tokens(text[:min(len(text), opening)]) {
		if last.End > 0 && t.Start == last.End+1 && text[last.End] == ' ' && !query.IsGeneric(last.Term) && !query.IsGeneric(t.Term) {
			pairs = append(pairs, pair{last.Term, t.Term})
		}
		last = t
	}
	return pairs
}

func tellingOf(terms []token.Term) []token.Term {
	return slices.DeleteFunc(slices.Clone(terms), query.IsGeneric)
}

// isAboutAnother reports whether a deed does an item's kind of work on something else: the login
// endpoint for the reset endpoint, or the cart's tests for a bare "add tests".
func (d Deed) isAboutAnother(i Item) bool {
	has := func(t token.Term) bool { return slices.Contains(d.terms, t) }
	if len(i.about) > 0 {
		return !d.resumes && len(tellingOf(d.asked)) > 0 && !slices.ContainsFunc(i.about, has)
	}
	return i.Kind == ToDo && slices.ContainsFunc(i.pairs, func(own pair) bool {
		return own.first != i.verb && !has(own.first) && slices.ContainsFunc(d.pairs, func(p pair) bool { return p.second == own.second && !slices.Contains(i.terms, p.first) })
	})
}

// changes are those that nobody makes without naming them, each with its usual words and its theme.
// Any other, such as to secure or to split something, is put in too many ways for a missing word to mean much.
var changes = sync.OnceValue(func() map[token.Term][]token.Term {
	all, a := map[token.Term][]token.Term{}, (*query.Analyzer)(nil)
	for line := range strings.Lines(`remove: delete drop rid strip retire kill clean replace
		validate: verify check reject enforce sanitize schema
		translate localize localise: locale language string
		document doc: describe explain readme
		paginate: page cursor offset
		test: cover spec
		throttle rate: limit cap quota
		cache: memoise expire
		encrypt: kms plaintext
		retry: attempt
		deploy: ship release publish rollout`) {
		names, _, _ := strings.Cut(line, ":")
		for _, name := range a.Terms(names) {
			if all[name] = a.Terms(line); theme.Of(name).Term != 0 {
				all[name] = append(all[name], theme.Of(name).Term)
			}
		}
	}
	return all
})

// changeOf returns the words for the change that an order opens with, as in "Paginate the list" and "Add unit tests".
func changeOf(a *query.Analyzer, text string, order bool) []token.Term {
	const opening = 3
	words := strings.Fields(text)
	if !order && (len(words) < 2 || words[1] != "for") { // as "Tests for the cart" is one too
		return nil
	}
	for _, word := range words[:min(len(words), opening)] {
		terms := a.Terms(word)
		if len(terms) != 1 { // such as "the", after which a word is what is changed
			break
		}
		if usual := changes()[terms[0]]; usual != nil {
			return usual
		}
	}
	return nil
}

var asking = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`^(?:(?:ok|okay|now|next|then|also|and|please|pls|let's|(?:can|could|would) you),? )+`)
})

// purposeOf is what an order names besides its verb. Any other request has none.
func purposeOf(a *query.Analyzer, request string) []token.Term {
	request = resuming().ReplaceAllString(strings.TrimPrefix(request, asking().FindString(request)), "")
	verb, order := verbOf(a, request)
	if !order {
		return nil
	}
	return slices.DeleteFunc(tellingOf(subjectOf(a, request)), func(t token.Term) bool { return t == verb })
}

var passing = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\b(?:tests?|specs?|test suite) (?:still |all |now )*(?:pass|(?:is|are) (?:still )?(?:green|passing))`)
})

// changesIn keeps the words of a text that are some change's. To say that the tests pass is not to write any.
func changesIn(a *query.Analyzer, text string) (found []token.Term) {
	terms := a.Terms(passing().ReplaceAllString(lower(text), ""))
	for _, term := range terms {
		if own := theme.Of(term).Term; own != 0 {
			terms = append(terms, own)
		}
	}
	for _, usual := range changes() {
		for _, term := range usual {
			if slices.Contains(terms, term) {
				found = append(found, term)
			}
		}
	}
	return found
}

// doesSomethingElse reports whether a deed had a purpose of its own, and never names the change that an item asks for:
// a filter on the list that is still to be paginated.
func (d Deed) doesSomethingElse(i Item) bool {
	return i.Kind == ToDo && i.change != nil && !d.resumes && !d.settles &&
		!slices.ContainsFunc(i.change, func(t token.Term) bool { return slices.Contains(d.changes, t) }) &&
		slices.ContainsFunc(d.purpose, func(t token.Term) bool { return !slices.Contains(i.terms, t) })
}

// namesOnlyASibling reports whether a deed has none of the few words that tell an item from the others
// of its list, as "PDF export" from "CSV export".
func (d Deed) namesOnlyASibling(i Item, list []Item) bool {
	const short = 4 // of a longer item, an answer leaves out many words
	if len(i.terms) > short {
		return false
	}
	all := tellingOf(i.terms)
	own := slices.DeleteFunc(slices.Clone(all), func(t token.Term) bool {
		return slices.ContainsFunc(list, func(other Item) bool {
			return other.Entry == i.Entry && other.Text != i.Text && slices.Contains(other.terms, t)
		})
	})
	return len(own) > 0 && 2*len(own) <= len(all) && !slices.ContainsFunc(own, func(t token.Term) bool { return slices.Contains(d.terms, t) })
}
