package search

import (
	"slices"

	"gander/recall/internal/query"
	"gander/recall/internal/session"
)

// locate checks that a session holds every phrase, and returns an entry with
// the first: the best match if that has it.
func locate(r *session.Record, entries []session.Entry, phrases []string, best int) (int, bool) {
	for _, phrase := range slices.Backward(phrases) {
		holds := func(e session.Entry) bool { return query.HasPhrases(e.Text+"\n"+e.Output, []string{phrase}) }
		if holds(entries[best]) || query.HasPhrases(r.Title, []string{phrase}) {
			continue
		}
		if best = slices.IndexFunc(entries, holds); best < 0 {
			return 0, false
		}
	}
	return best, true
}
