package recall

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"gander/recall/index"
	"gander/recall/store"
)

const (
	// searchDepth is the fewest sessions that are ranked in full for a search.
	searchDepth = 24
	// phraseDepth is how many sessions are read in search of a quoted phrase.
	phraseDepth = 1000
	excerptSize = 300
)

// Search is an explicit question to the history.
type Search struct {
	Text  string
	Scope Scope
	Since time.Time
	Limit int
	// Except is the id of the session that is asking, if one is.
	Except string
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
	// Corrected is the search as it was run, if a typo or a phrase was forgiven.
	Corrected string `json:"corrected,omitempty"`
}

// Search ranks sessions as Recall does, but with no gate.
//
// If no session has a quoted phrase, and there are other words to go on, the
// quotes are taken to be a title's and the search is run again without them.
func (m *Memory) Search(s Search) Results {
	results := m.search(s)
	pieces := quotePieces(s.Text)
	if len(results.Hits)+len(results.Notes) > 0 || len(pieces) < 3 || len(tokenize(pieces[0]+" "+pieces[len(pieces)-1])) == 0 {
		return results
	}
	s.Text = strings.Join(pieces, "")
	if again := m.search(s); len(again.Hits) > 0 {
		again.Corrected = cmp.Or(again.Corrected, s.Text)
		return again
	}
	return results
}

func (m *Memory) search(s Search) Results {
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
	q.Depth = max(searchDepth, 3*s.Limit)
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
		if r == nil || r.ID == s.Except || match.Entry >= len(entries) {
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
	for _, term := range termsOf(text) {
		if i, ok := q.byTerm[term]; ok {
			held++
			if !q.Terms[i].Generic || held == len(q.Terms) {
				return true
			}
		}
	}
	return false
}
