package recall

import (
	"strings"

	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/goose"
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
type Redacted struct{ text string }

// Redact redacts as much of a prompt as Recall searches for.
func Redact(prompt string) Redacted {
	return Redacted{session.Clean(goose.WithoutShellHistory(prompt), maxPrompt)}
}

// Shorten returns its start and end, in about limit bytes.
func (r Redacted) Shorten(limit int) string { return session.Shorten(r.text, limit) }

// Prompt asks what earlier work bears on something the user has just said.
type Prompt struct {
	// Text is what was said. If it is empty, Redacted is.
	Text     string
	Redacted Redacted
	Scope    Scope
	Self     history.Key
	// Given are the refs of the sessions that the model already has.
	Given      []string
	Strictness Strictness
	Budget     int // bytes, for all hits
	// Private keeps the prompt's words out of the hits and the reason for silence.
	Private bool
	// Forbids is as in Search.
	Forbids func(command, path string) bool
}

// Hit is an earlier session, told for the model.
type Hit struct {
	store.Line
	Words []string
}

// Recall returns the hits for a prompt, or why there are none.
func (m *Memory) Recall(p Prompt) (hits []Hit, silence string) {
	if p.Text != "" {
		p.Redacted = Redact(p.Text)
	}
	q := m.analyzer.Parse(strings.ReplaceAll(p.Redacted.text, redact.Mask, ""), m.config.Now())
	found, silence := m.searcher.ForPrompt(search.Prompt{
		Query: q, Scope: catalogue.Scope(p.Scope), Self: session.Key(p.Self), Given: p.Given, Strictness: rank.Strictness(p.Strictness), Private: p.Private,
	})
	excerpts := convert.Each(found, func(c search.Candidate) excerpt.Excerpt {
		if c.Worked != "" && p.Forbids != nil && p.Forbids(c.Worked, "") {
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
	return hits, silence
}
