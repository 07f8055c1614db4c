package recall

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/redact"
	"gander/recall/store"
)

const (
	// MaxHits is the most that one prompt gets.
	MaxHits = 3
	// promptDepth is how many sessions are ranked in full for a prompt.
	promptDepth = 12
	// echoDepth is how many, when those only asked the same thing.
	echoDepth = 300
	// maxPrompt is how much of a prompt is searched for, its start and its end.
	maxPrompt = 64 << 10
	// smallestHit is the least room in which a hit says anything.
	smallestHit = 150
)

// Prompt asks what earlier work bears on something the user has just said.
type Prompt struct {
	Text  string
	Scope Scope
	Self  history.Key
	// Given are the refs of the sessions that the model already has.
	Given      []string
	Strictness Strictness
	Budget     int // bytes, for all hits
	// Private keeps the prompt's words out of the hits and the reason for silence.
	Private bool
}

// Hit is an earlier session, told for the model.
type Hit struct {
	store.Line
	Words []string
}

// Recall returns the hits for a prompt, or why there are none.
func (m *Memory) Recall(p Prompt) (hits []Hit, silence string) {
	q := parseQuery(strings.ReplaceAll(history.Clean(p.Text, maxPrompt), redact.Mask, ""), m.config.Now())
	if !slices.ContainsFunc(q.Terms, func(t index.QueryTerm) bool { return !t.Generic && !t.Optional }) {
		return nil, "the prompt names no subject"
	}
	shards := m.shardsOf(p.Scope)
	if len(shards) == 0 {
		return nil, "this project has no history"
	}
	m.mu.RLock()
	self := m.record(p.Self)
	m.mu.RUnlock()
	q.Depth = promptDepth
	if self != nil {
		q.Entries = func(doc index.Doc) int {
			if doc.Order == order(self.Key) {
				return self.Compacted
			}
			return math.MaxInt
		}
	}
	matches := index.Rank(shards, q.Query)
	if len(matches) == 0 {
		return nil, "no earlier session has the prompt's words"
	}
	found := m.admit(q, matches, p.Strictness, self)
	if len(matches) == q.Depth && len(found) > 0 && !found[0].adds(q) {
		q.Depth = echoDepth
		found = m.admit(q, index.Rank(shards, q.Query), p.Strictness, self)
	}
	if len(found) == 0 && p.Private {
		return nil, "the best match is too weak"
	} else if len(found) == 0 {
		return nil, fmt.Sprintf("the best match is too weak: it has only %s (%.0f%% of the prompt)",
			strings.Join(q.matchedWords(matches[0]), ", "), 100*matches[0].Coverage)
	}
	found.laterFirst(q)
	// What was given is dropped last, so that weaker hits do not take its place.
	found = slices.DeleteFunc(found, func(c candidate) bool {
		return slices.ContainsFunc(p.Given, func(ref string) bool { return ref == c.ref || slices.Contains(c.copies, ref) })
	})
	if len(found) == 0 {
		return nil, "the model already has what matches"
	}
	found = found[:min(len(found), max(1, p.Budget/smallestHit))]
	room := p.Budget
	for i, c := range found {
		share := room / (len(found) - i)
		if i == 0 { // the best hit gets a double share
			share = 2 * room / (len(found) + 1)
		}
		line := lineOf(c.record, c.line(q, share-len("\n")))
		line.Ref = c.ref
		hit := Hit{Line: line, Words: []string{}}
		if !p.Private {
			hit.Words = q.matchedWords(c.Match)
		}
		hits = append(hits, hit)
		room -= len(line.Text) + len("\n")
	}
	return hits, ""
}

func lineOf(r *store.Record, text string) store.Line {
	return store.Line{Text: text, Ref: r.Ref(), Key: r.Key, Read: r.Cursor}
}
