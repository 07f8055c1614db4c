package recall

import (
	"slices"
	"strings"

	"gander/recall/index"
	"gander/recall/token"
)

const (
	// copyLikeness is how alike two questions, and their two outcomes, must be
	// to count as one. It is high, since "5 retries" is not "8 retries".
	copyLikeness = 0.9
	// sameQuestion is how alike two questions are when they ask the same.
	sameQuestion = 0.6
	// A later session may lead an earlier one if it has these shares of the
	// earlier one's score and coverage.
	nearScore, nearCoverage = 0.5, 0.7
)

// candidate is a match that may be quoted.
type candidate struct {
	index.Match
	excerpt
	ref                                string
	askedGist, concludedGist, seenGist gist
	copies                             []string // the refs of its near-copies
}

func newCandidate(m index.Match, e excerpt) candidate {
	return candidate{
		Match: m, excerpt: e, ref: e.record.Ref(),
		askedGist: gistOf(e.asked), concludedGist: gistOf(slices.Concat(e.concluded, e.commands, e.files)), seenGist: gistOf(e.seen),
	}
}

// adds reports whether a candidate says anything that the query does not.
func (c candidate) adds(q *query) bool {
	news := func(g gist) (n int) {
		for _, term := range g {
			if _, asked := q.byTerm[term]; !asked && !isGeneric(term) {
				n++
			}
		}
		return n
	}
	// Of a question that went unanswered, a word or two more is only rewording.
	const rewording = 3
	return news(c.concludedGist)+news(c.seenGist) > 0 || news(c.askedGist) > 0 && (!c.answered || news(c.askedGist) > rewording)
}

// candidates keeps the best matches, near-copies once.
type candidates []candidate

func (all *candidates) add(c candidate) {
	for i := range *all {
		kept := &(*all)[i]
		if min(kept.askedGist.likeness(c.askedGist), kept.concludedGist.likeness(c.concludedGist), kept.seenGist.likeness(c.seenGist)) >= copyLikeness {
			kept.copies = append(kept.copies, c.ref)
			return
		}
	}
	*all = append(*all, c)
}

// laterFirst moves a session ahead of those whose conclusion it has revised.
// A query that names a time has asked for something else.
func (all candidates) laterFirst(q *query) {
	for i := 1; i < len(all) && q.To == 0; i++ {
		c := all[i]
		if j := slices.IndexFunc(all[:i], c.revises); j >= 0 {
			copy(all[j+1:i+1], all[j:i])
			all[j] = c
		}
	}
}

// revises reports whether c matches about as well as an earlier session, and
// either answers the same question anew or speaks of changing something.
func (c candidate) revises(earlier candidate) bool {
	if c.time <= earlier.time || len(c.concludedGist) == 0 || len(earlier.concludedGist) == 0 ||
		c.Score < nearScore*earlier.Score || c.Coverage < nearCoverage*earlier.Coverage {
		return false
	}
	return c.askedGist.likeness(earlier.askedGist) >= sameQuestion ||
		containsAny(strings.ToLower(strings.Join(slices.Concat(c.asked, c.concluded), " ")),
			"instead", "switch", "no longer", "anymore", "revert", "revers", "replac", "migrat", "moved from", "moved to", "move to", "away from",
			"changed from", "changed to", "changed our", "change of plan", "dropp", "abandon", "supersed", "rather than", "from now on", "now use", "after all")
}

// gist is the distinct terms of some sentences, sorted.
type gist []token.Term

func gistOf(sentences []string) gist {
	const enough = 512
	text := strings.Join(sentences, "\n")
	return termsOf(text[:min(len(text), enough)])
}

func termsOf(text string) gist {
	var g gist
	for _, t := range tokenize(text) {
		g = append(g, t.Term)
	}
	slices.Sort(g)
	return slices.Compact(g)
}

// likeness is the share of their terms that two gists have in common.
func (g gist) likeness(other gist) float64 {
	shared := 0
	for _, term := range g {
		if _, ok := slices.BinarySearch(other, term); ok {
			shared++
		}
	}
	if len(g)+len(other) == 0 {
		return 1
	}
	return float64(shared) / float64(len(g)+len(other)-shared)
}
