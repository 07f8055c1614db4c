package recall

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
	"gander/recall/token"
)

const (
	// phraseDepth is how many sessions are read in search of a quoted phrase.
	phraseDepth = 1000
	excerptSize = 300
)

// Search is an explicit question to the history.
type Search struct {
	Text  string    `json:"text"`
	Scope Scope     `json:"scope"`
	Since time.Time `json:"since,omitzero"`
	Limit int       `json:"limit"`
}

// Session describes a session to people.
type Session struct {
	ID      string    `json:"session_id"`
	Ref     string    `json:"ref"`
	Project string    `json:"project"`
	Dir     string    `json:"dir"`
	Title   string    `json:"title"`
	Time    time.Time `json:"time"`
}

func describe(r *store.Record, at int64) Session {
	return Session{ID: r.ID, Ref: r.Ref(), Project: r.Project, Dir: r.Dir, Title: r.Subject, Time: time.Unix(cmp.Or(at, r.Ended), 0)}
}

// Found is a session that matches a search.
type Found struct {
	Session
	Score    float64  `json:"score"`
	Excerpts []string `json:"excerpts"`
	Entry    int      `json:"entry"` // where in the transcript it matches best
	Words    []string `json:"words"`
	Copies   []string `json:"copies,omitempty"` // near-copies, which are not listed
}

// Results answers a Search. Notes outrank sessions.
type Results struct {
	Notes []store.Note `json:"notes"`
	Hits  []Found      `json:"hits"`
	// Corrected is the search as it was run, if a typo was forgiven.
	Corrected string `json:"corrected,omitempty"`
}

// Search ranks sessions as Recall does, but with no gate.
func (m *Memory) Search(s Search) Results {
	shards := m.shardsOf(s.Scope)
	results := Results{Hits: []Found{}}
	phrases := quoted(s.Text)
	q := parseQuery(s.Text, m.config.Now())
	results.Notes = slices.DeleteFunc(m.Notes(s.Scope), func(n store.Note) bool {
		return n.Time < s.Since.Unix() || !q.names(n.Text) || !holdsAll(n.Text, phrases)
	})
	if text := correct(s.Text, q, phrases, shards, m.shardsOf(Scope{All: true})); text != s.Text && len(results.Notes) == 0 {
		results.Corrected, q = text, parseQuery(text, m.config.Now())
	}
	q.Depth = max(promptDepth, 3*s.Limit)
	if len(phrases) > 0 {
		q.Depth = max(q.Depth, phraseDepth)
	}
	if !s.Since.IsZero() {
		q.Entries = func(doc index.Doc) int {
			if doc.Ended < s.Since.Unix() {
				return 0
			}
			return math.MaxInt
		}
	}
	var found candidates
	for _, match := range index.Rank(shards, q.Query) {
		if len(found) >= max(s.Limit, MaxHits) {
			break
		}
		if len(q.matchedWords(match)) == 0 {
			continue // it has only a piece of an identifier
		}
		r, entries := m.quotable(match.Doc, !match.Talk || len(phrases) > 0)
		if r == nil || match.Entry >= len(entries) {
			continue
		}
		if at, ok := locate(r, entries, phrases, match.Entry); ok {
			match.Entry = at
			found.add(newCandidate(match, newExcerpt(r, entries, at)))
		}
	}
	found.laterFirst(q)
	ceiling := math.Inf(1)
	for _, c := range found[:min(len(found), s.Limit)] {
		ceiling = min(ceiling, c.Score) // so that scores fall with rank
		results.Hits = append(results.Hits, Found{
			Session: describe(c.record, c.time), Score: math.Round(ceiling*1000) / 1000, Excerpts: c.excerpts(q),
			Entry: c.Entry + 1, Words: q.matchedWords(c.Match), Copies: c.copies,
		})
	}
	return results
}

// excerpts renders the excerpt for people.
func (e excerpt) excerpts(q *query) []string {
	lines := []string{}
	for _, f := range []field{
		{label: "asked", sentences: e.asked}, {label: "seen", sentences: sentences(pick(e.seen, q, excerptSize, false))},
		{label: "outcome", sentences: e.concluded}, {label: "worked", sentences: sentences(strings.Join(e.commands, " ; "))},
		{label: "changed", sentences: sentences(strings.Join(e.files, ", "))},
	} {
		if text := oneLine(pick(f.sentences, q, excerptSize, true)); text != "" {
			lines = append(lines, f.label+": "+text)
		}
	}
	return lines
}

// names reports whether text has a telling word of the query, or all of it.
func (q *query) names(text string) bool {
	held := 0
	for _, term := range gistOf([]string{text}) {
		if i, ok := q.byTerm[term]; ok {
			if held++; !q.Terms[i].Generic || held == len(q.Terms) {
				return true
			}
		}
	}
	return false
}

func quoted(text string) []string {
	var phrases []string
	pieces := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(text), `"`)
	// In a pasted log, quotes are not the user's.
	for i := 1; i < len(pieces)-1 && !strings.Contains(strings.TrimSpace(text), "\n"); i += 2 {
		if phrase := normalPhrase(pieces[i]); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func normalPhrase(text string) string { return strings.Join(strings.Fields(token.Fold(text)), " ") }

func holdsAll(text string, phrases []string) bool {
	if len(phrases) > 0 {
		text = normalPhrase(text)
	}
	return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
}

// locate checks that a session holds every phrase, and returns an entry with
// the first: the best match if that has it.
func locate(r *store.Record, entries []history.Entry, phrases []string, best int) (int, bool) {
	for _, phrase := range slices.Backward(phrases) {
		holds := func(e history.Entry) bool { return holdsAll(e.Text+"\n"+e.Output, []string{phrase}) }
		if holds(entries[best]) || holdsAll(r.Title, []string{phrase}) {
			continue
		}
		if best = slices.IndexFunc(entries, holds); best < 0 {
			return 0, false
		}
	}
	return best, true
}
