package ingest

import (
	"slices"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/correction"
	"gander/recall/internal/fixes"
	"gander/recall/internal/index"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/internal/work"
	"gander/recall/token"
)

const (
	// A tokenizer's cache, in bits: for a first index, and for a few texts.
	bulkCache  = 16
	smallCache = 11
)

// indexer turns sessions into a segment.
type indexer struct {
	tokenizer *token.Tokenizer
	builder   index.Builder
	encoder   storage.Encoder
	tokens    []token.Token
}

func newIndexer(bulk bool) *indexer {
	if bulk {
		return &indexer{tokenizer: token.New(bulkCache)}
	}
	return &indexer{tokenizer: token.New(smallCache)}
}

func (x *indexer) add(r *session.Record, log *work.Log) {
	if len(log.Entries) > 0 {
		x.addEntries(r, log, 0, 0, 0)
	}
}

// addEnd makes a segment of all that depends on a session's entries from a changed one on.
// The log leaves out its first skipped.
func (x *indexer) addEnd(r *session.Record, log *work.Log, skipped, changed int) index.Growth {
	talk, work := max(0, changed-skipped-1), max(0, changed-skipped-lookBack)
	for talk > 0 && log.Entries[talk].Kind != session.User {
		talk--
	}
	x.addEntries(r, log, skipped, talk, work)
	return index.Growth{Segment: x.builder.Finish(), TalkFrom: skipped + talk, WorkFrom: skipped + work, Lost: []token.Term{correction.Marker}}
}

func (x *indexer) addEntries(r *session.Record, log *work.Log, skipped, talk, work int) {
	entries := log.Entries
	// The first of all the talk names the session's subject.
	fromStart := skipped == 0 && !slices.ContainsFunc(entries[:talk], func(e session.Entry) bool { return e.Kind.Talk() })
	x.builder.Add(catalogue.Doc(r), func(yield func(index.Text) bool) {
		for n, i := range readingOrder(entries, talk, work) {
			text := index.Text{Entry: skipped + i, Field: fieldOf(log, i)}
			said := entries[i].Text
			if n == 0 && fromStart && text.Field.Talk() {
				if text.Headline = len(prose.FirstLine(said)); r.Title != "" && !strings.HasPrefix(said, r.Title) {
					said, text.Headline = r.Title+"\n"+said, text.Headline+len(r.Title)+1
				}
			}
			x.tokens = x.tokenizer.Append(x.tokens[:0], said, true)
			x.tokens = x.tokenizer.Append(x.tokens, entries[i].Output, entries[i].Status == session.Failed)
			x.tokens = append(append(x.tokens, fixes.IndexTerms(log, i)...), correction.IndexTerms(log, i)...)
			if text.Tokens = x.tokens; !yield(text) {
				return
			}
		}
	})
}

// readingOrder puts entries that belong together side by side. First comes the
// talk, with each question next to its last answer, and then the work. Each
// starts at an entry of its own.
func readingOrder(entries []session.Entry, talk, work int) []int {
	order := make([]int, 0, len(entries))
	answers := 0 // where the current turn's answers start in order
	for i := talk; i < len(entries); i++ {
		switch entries[i].Kind {
		case session.User:
			slices.Reverse(order[answers:])
			order = append(order, i)
			answers = len(order)
		case session.Assistant:
			order = append(order, i)
		}
	}
	slices.Reverse(order[answers:])
	for i := work; i < len(entries); i++ {
		if !entries[i].Kind.Talk() {
			order = append(order, i)
		}
	}
	return order
}

// subject names a session in lists.
func subject(title string, entries []session.Entry) string {
	const length = 80
	for i := 0; i < len(entries) && title == ""; i++ {
		if entries[i].Kind == session.User {
			title = prose.FirstLine(entries[i].Text)
		}
	}
	return strings.Clone(prose.Clip(prose.OneLine(title), length))
}

func fieldOf(log *work.Log, i int) index.Field {
	switch e := log.Entries[i]; {
	case e.Kind == session.User:
		return index.Asked
	case e.Kind == session.Assistant:
		return index.Said
	case e.Kind == session.Edit && e.Status == session.Passed:
		return index.Edited
	case e.Kind == session.Command && !log.Line(i).OnlyLooks(), e.Kind == session.Tool && e.Status == session.Failed:
		return index.Ran
	}
	return index.Looked
}
