package recall

import (
	"slices"
	"strings"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
	"gander/recall/token"
)

const (
	// A tokenizer's cache, in bits: for a first index, and for a few texts.
	bulkCache  = 16
	smallCache = 11
	// maxHeadline is how much of a first line names a subject.
	maxHeadline = 200
)

// indexer turns sessions into a segment.
type indexer struct {
	tokenizer *token.Tokenizer
	builder   index.Builder
	encoder   store.Encoder
	tokens    []token.Token
}

func newIndexer(bulk bool) *indexer {
	if bulk {
		return &indexer{tokenizer: token.New(bulkCache)}
	}
	return &indexer{tokenizer: token.New(smallCache)}
}

func (x *indexer) add(r *store.Record, entries []history.Entry) {
	if len(entries) == 0 {
		return
	}
	doc := index.Doc{ID: uint64(r.Revision), Order: order(r.Key), Started: r.Started, Ended: r.Ended}
	x.builder.Add(doc, func(yield func(index.Text) bool) {
		pairs := fixPairs(entries)
		for n, i := range readingOrder(entries) {
			text := index.Text{Entry: i, Talk: entries[i].Kind.Talk()}
			said := entries[i].Text
			if n == 0 && text.Talk {
				if text.Headline = len(firstLine(said)); r.Title != "" && !strings.HasPrefix(said, r.Title) {
					said, text.Headline = r.Title+"\n"+said, text.Headline+len(r.Title)+1
				}
			}
			x.tokens = x.tokenizer.Append(x.tokens[:0], said, true)
			x.tokens = x.tokenizer.Append(x.tokens, entries[i].Output, entries[i].Status == history.Failed)
			if at := slices.IndexFunc(pairs, func(p fixPair) bool { return p.failed == i }); at >= 0 {
				x.tokens = append(x.tokens, token.Token{Term: fixedTerm(pairs[at].signature), Extra: true}, token.Token{Term: fixedTerm(""), Extra: true})
			}
			if text.Tokens = x.tokens; !yield(text) {
				return
			}
		}
	})
}

// order stands for a key in the index.
func order(key history.Key) uint64 { return uint64(token.Exact("session", key.Ref())) }

// readingOrder puts entries that belong together side by side. First comes the
// talk, with each question next to its last answer, and then the work.
func readingOrder(entries []history.Entry) []int {
	order := make([]int, 0, len(entries))
	answers := 0 // where the current turn's answers start in order
	for i := range entries {
		switch entries[i].Kind {
		case history.User:
			slices.Reverse(order[answers:])
			order = append(order, i)
			answers = len(order)
		case history.Assistant:
			order = append(order, i)
		}
	}
	slices.Reverse(order[answers:])
	for i := range entries {
		if !entries[i].Kind.Talk() {
			order = append(order, i)
		}
	}
	return order
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text[:min(len(text), maxHeadline)], "\n")
	return line
}

// subject names a session in lists.
func subject(s *history.Session) string {
	const length = 80
	title := s.Title
	for i := 0; i < len(s.Entries) && title == ""; i++ {
		if s.Entries[i].Kind == history.User {
			title = firstLine(s.Entries[i].Text)
		}
	}
	return strings.Clone(clip(oneLine(title), length))
}
