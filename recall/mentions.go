package recall

import (
	"iter"
	"slices"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
	"gander/recall/token"
)

// maxMentions is how many sessions, the newest, are read for one question.
const maxMentions = 300

// mention is a session, and those of its entries that may hold something.
type mention struct {
	record  *store.Record
	entries []history.Entry
	at      []int
}

// rarest finds where the rarest of some terms occurs. It returns nothing if
// one is nowhere.
func rarest(shards []index.Shard, tokens []token.Token) []index.Occurrence {
	var fewest []index.Occurrence
	for i, t := range tokens {
		if found := index.Find(shards, t.Term); i == 0 || len(found) < len(fewest) {
			fewest = found
		}
	}
	return fewest
}

// mentions reads the sessions of some occurrences, newest first.
func (m *Memory) mentions(s Search, found []index.Occurrence, outputs bool) iter.Seq[mention] {
	slices.SortFunc(found, func(a, b index.Occurrence) int { return index.Newer(a.Doc, b.Doc) })
	return func(yield func(mention) bool) {
		for _, o := range found[:min(len(found), maxMentions)] {
			if o.Doc.Ended < s.Since.Unix() {
				return
			}
			r, entries := m.quotable(o.Doc, outputs)
			if r != nil && r.ID != s.Except && o.Entries[len(o.Entries)-1] < len(entries) && !yield(mention{r, entries, o.Entries}) {
				return
			}
		}
	}
}
