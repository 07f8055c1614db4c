package recall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"gander/recall/history"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/correction"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/goose"
	"gander/recall/internal/query"
	"gander/recall/internal/rank"
	"gander/recall/internal/render"
	"gander/recall/internal/search"
	"gander/recall/internal/session"
	"gander/recall/redact"
	"gander/recall/store"
)

const (
	// MaxHits is the most that one prompt gets.
	MaxHits = search.MaxHits
	// maxPrompt is how much of a prompt is searched for, its start and its end.
	maxPrompt = 64 << 10
)

// Strictness scales the evidence that a hit needs.
type Strictness float64

// The levels of the strictness setting.
const (
	Loose  = Strictness(rank.Loose)
	Normal = Strictness(rank.Normal)
	Strict = Strictness(rank.Strict)
)

// Redacted is a prompt's text without its secrets, for a caller that has more
// than one use for it.
type Redacted struct {
	text     string
	analysis *analysis // nil until it is made
}

// analysis is what can be told of a prompt without the history.
type analysis struct {
	query    *query.Query
	when     query.When
	asksWhen bool
}

// Redact redacts as much of a prompt as Recall searches for.
func Redact(prompt string) Redacted {
	return Redacted{text: session.Clean(goose.WithoutShellHistory(prompt), maxPrompt)}
}

// Analyse is Redact, and also does the part of a Recall that needs no scope.
func (m *Memory) Analyse(prompt string) Redacted {
	r := Redact(prompt)
	r.analysis = m.analyse(r)
	return r
}

func (m *Memory) analyse(r Redacted) *analysis {
	if r.analysis != nil {
		return r.analysis
	}
	text, now := strings.ReplaceAll(r.text, redact.Mask, ""), m.config.Now()
	when, asksWhen := m.analyzer.AsksWhen(text, now)
	return &analysis{m.analyzer.Parse(text, now), when, asksWhen}
}

// Shorten returns its start and end, in about limit bytes.
func (r Redacted) Shorten(limit int) string { return session.Shorten(r.text, limit) }

// Prompt asks what earlier work bears on something the user has just said.
type Prompt struct {
	// Text is what was said. If it is empty, Redacted is.
	Text     string
	Redacted Redacted
	Scope    Scope
	// Dir is the session's folder. What has become of a hit's work is as seen from there.
	Dir  string
	Self history.Key
	// Given are the refs of the sessions that the model already has.
	Given      []string
	Strictness Strictness
	Budget     int // bytes, for all hits
	// Private keeps the prompt's words out of the hits and the reason for silence.
	Private bool
	// Forbids is as in Search.
	Forbids func(command, path string) bool
}

func (p Prompt) redacted() Redacted {
	if p.Text != "" {
		return Redact(p.Text)
	}
	return p.Redacted
}

func (p Prompt) search(q *query.Query) search.Prompt {
	return search.Prompt{Query: q, Scope: catalogue.Scope(p.Scope), Self: session.Key(p.Self), Given: p.Given, Strictness: rank.Strictness(p.Strictness), Private: p.Private}
}

// Hit is an earlier session, told for the model.
type Hit struct {
	store.Line
	Words []string
}

// Recall returns the hits for a prompt, or why there are none.
func (m *Memory) Recall(p Prompt) (hits []Hit, silence string) {
	asked := m.analyse(p.redacted())
	if asked.asksWhen && (asked.when.Explicit || m.hasJustBegun(p.Self)) {
		return m.hitsDuring(p, asked.when)
	}
	q := asked.query.Clone() // since the search adds to it
	rules := m.corrections.ForHook(catalogue.Scope(p.Scope))
	if rules.Partial() {
		m.leaveUnread(p.Scope, p.Dir)
	}
	var standing []correction.Correction
	var correcting conc.WaitGroup
	if rules.Any() {
		correcting.Go(func() { hits, standing = m.correctionsFor(p, asked.query, rules) })
	}
	found, silence := m.searcher.ForPrompt(p.search(q))
	correcting.Wait()
	found = slices.DeleteFunc(found, func(c search.Candidate) bool {
		return rules.Overruled(c.Record, c.Turn, c.End()) || slices.ContainsFunc(standing, func(said correction.Correction) bool { return said.IsAllOf(c.Excerpt) })
	})
	for i, c := range found {
		if slices.ContainsFunc(standing, func(said correction.Correction) bool { return said.WasAgainst(c.Worked) }) {
			found[i].Worked = ""
		}
	}
	for _, hit := range hits {
		p.Budget -= len(hit.Text) + len("\n")
	}
	if len(hits) > 0 {
		found = found[:min(len(found), MaxHits-len(hits), p.Budget/render.SmallestHit)]
	}
	if hits = append(hits, m.tell(p, q, found)...); len(hits) > 0 {
		return hits, ""
	}
	return nil, cmp.Or(silence, "what matches has since been corrected")
}

// hasJustBegun reports whether a session has too little past for "where were we?" to be about that.
func (m *Memory) hasJustBegun(self history.Key) bool {
	const greeting = 3 // entries
	r := m.catalogue.Record(session.Key(self))
	return r == nil || r.Entries <= greeting
}

func (m *Memory) tell(p Prompt, q *query.Query, found []search.Candidate) (hits []Hit) {
	view := m.aftermath.From(p.Dir)
	excerpts := convert.Each(found, func(c search.Candidate) excerpt.Excerpt {
		if c.Since = view.Since(c.Excerpt); c.Since.Reverted > 0 || c.Worked != "" && p.Forbids != nil && p.Forbids(c.Worked, "") {
			c.Worked = ""
		}
		return c.Excerpt
	})
	for i, text := range render.Hits(q, excerpts, p.Budget) {
		hit := Hit{Line: lineOf(found[i].Record, text), Words: []string{}}
		if hit.Ref = found[i].Ref; !p.Private {
			hit.Words = q.MatchedWords(found[i].Terms)
		}
		hits = append(hits, hit)
	}
	return hits
}
