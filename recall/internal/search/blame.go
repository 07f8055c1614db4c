package search

import (
	"path"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/index"
	"gander/recall/internal/query"
)

// Touch is a session's dealings with a file.
type Touch struct {
	excerpt.Excerpt
	Entry   int
	Changed bool // or else only discussed
}

// Blame lists the sessions that changed a file, newest first, and then those
// that discussed it. The path may be relative to dir. The query is its name.
func (s Searcher) Blame(typed, dir string, f catalogue.Filter) ([]Touch, *query.Query) {
	file := s.newFile(typed, dir)
	name := path.Base(file.abs)
	var changed, discussed []Touch
	for found := range s.Catalogue.Mentions(f, index.Rarest(s.Catalogue.Shards(f.Scope), s.Analyzer.Tokens(name)), false) {
		best, wrote := -1, false
		for _, i := range found.At {
			if names, writes := file.in(found.Entries[i], found.Record); writes || names && best < 0 {
				best, wrote = i, writes
			}
		}
		if best < 0 {
			continue
		}
		touch := Touch{excerpt.Around(s.Analyzer, found.Record, s.withOutputsToFetch(found.Record, found.Entries), best), best, wrote}
		if !wrote {
			discussed = append(discussed, touch)
		} else if changed = append(changed, touch); len(changed) == f.Limit {
			break
		}
	}
	all := append(changed, discussed...)
	return all[:min(len(all), f.Limit)], s.Analyzer.Parse(name, s.Now())
}
