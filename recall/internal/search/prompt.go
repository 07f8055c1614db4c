package search

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/session"
)

const (
	// MaxHits is the most that one prompt gets.
	MaxHits = 3
	// promptDepth is how many sessions are ranked in full for a prompt.
	promptDepth = 12
	// echoDepth is how many, when those only asked the same thing.
	echoDepth = 300
	// termPostings are read for each of a prompt's terms, and a shorter one gets those of
	// shortPrompt terms, which take about a millisecond.
	termPostings, shortPrompt = 300, 20
)

// Prompt asks what earlier work bears on something the user has just said.
type Prompt struct {
	Query *query.Query
	Scope catalogue.Scope
	Self  session.Key
	// Given are the refs of the sessions that the model already has.
	Given      []string
	Strictness rank.Strictness
	// Private keeps the prompt's words out of the reason for silence.
	Private bool
}

// ForPrompt returns a prompt's hits, or why there are none.
func (s Searcher) ForPrompt(p Prompt) (hits []Candidate, silence string) {
	q := p.Query
	if !q.HasSubject() {
		return nil, "the prompt names no subject"
	}
	shards := s.Catalogue.Shards(p.Scope)
	if len(shards) == 0 {
		return nil, "this project has no history"
	}
	q.AddForms(shards)
	self := s.Catalogue.Record(p.Self)
	limits := rank.Limits{Depth: promptDepth, Postings: termPostings * max(len(q.Terms), shortPrompt), Entries: outOfContext(p.Self, s.Catalogue.Parts(p.Self))}
	matches := rank.Rank(shards, q, limits)
	if len(matches) == 0 {
		return nil, "no earlier session has the prompt's words"
	}
	found, crowded, unfit := s.admit(p, matches, self)
	if len(matches) == promptDepth && crowded {
		limits.Depth = echoDepth
		found, _, unfit = s.admit(p, rank.Rank(shards, q, limits), self)
	}
	if len(found) == 0 && unfit != "" {
		return nil, "the best match " + unfit
	} else if len(found) == 0 {
		return nil, p.tooWeak(matches[0])
	}
	found.laterFirst(q)
	// What was given is dropped last, so that weaker hits do not take its place.
	found = slices.DeleteFunc(found, func(c Candidate) bool {
		return slices.ContainsFunc(p.Given, func(ref string) bool { return ref == c.Ref || slices.Contains(c.Copies, ref) })
	})
	if len(found) == 0 {
		return nil, "the model already has what matches"
	}
	return found, ""
}

// outOfContext lets the running session, whose records are given, match only in what has
// been compacted.
func outOfContext(self session.Key, records []*session.Record) func(index.Doc) int {
	if len(records) == 0 {
		return nil
	}
	isOwn := catalogue.Of(self)
	return func(doc index.Doc) int {
		if !isOwn(doc) {
			return math.MaxInt
		}
		if i := slices.IndexFunc(records, func(r *session.Record) bool { return uint64(r.Revision) == doc.ID }); i >= 0 {
			return records[i].Compacted
		}
		return 0
	}
}

func (p Prompt) tooWeak(best rank.Match) string {
	const reason = "the best match is too weak"
	if p.Private {
		return reason
	}
	words := strings.Join(p.Query.MatchedWords(best.Terms), ", ")
	if rank.Fitted().Commonplace(best, p.Strictness) {
		return fmt.Sprintf("%s: its words are common, or recur in this project's prompts: %s", reason, words)
	}
	return fmt.Sprintf("%s: it has only %s (%.0f%% of the prompt)", reason, words, 100*best.Coverage)
}
