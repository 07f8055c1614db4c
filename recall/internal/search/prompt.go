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
	limits := rank.Limits{Depth: promptDepth, Entries: outOfContext(p.Self, s.Catalogue.Parts(p.Self))}
	matches := rank.Rank(shards, q, limits)
	if len(matches) == 0 {
		return nil, "no earlier session has the prompt's words"
	}
	found, crowded := s.admit(q, matches, p.Strictness, self)
	if len(matches) == promptDepth && crowded {
		limits.Depth = echoDepth
		found, _ = s.admit(q, rank.Rank(shards, q, limits), p.Strictness, self)
	}
	if len(found) == 0 {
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
	return fmt.Sprintf("%s: it has only %s (%.0f%% of the prompt)", reason, strings.Join(p.Query.MatchedWords(best.Terms), ", "), 100*best.Coverage)
}
