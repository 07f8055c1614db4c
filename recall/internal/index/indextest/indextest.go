// Package indextest draws histories for property tests, and indexes them in any
// of the ways that an index can come to be.
package indextest

import (
	"bytes"
	"cmp"
	"slices"

	"pgregory.net/rapid"

	"gander/recall/internal/index"
	"gander/recall/token"
)

// Vocabulary is small, so that terms recur, and spans several skips.
const Vocabulary = 40

// Term is the nth of the vocabulary. They are spread over all of a term's bits.
func Term(n int) token.Term { return token.Term(n+1) * 0x9e3779b97f % (1 << token.TermBits) }

// Document is a document as it was given to the index.
type Document struct {
	index.Doc
	Texts []index.Text
}

func drawDocument(t *rapid.T, id uint64) Document {
	d := Document{Doc: index.Doc{ID: id, Order: id, Ended: rapid.Int64Range(1, 3).Draw(t, "ended")}}
	talk := rapid.IntRange(0, 5).Draw(t, "talk")
	for entry := range rapid.IntRange(1, 5).Draw(t, "entries") {
		field := rapid.SampledFrom([]index.Field{index.Edited, index.Ran, index.Looked}).Draw(t, "work")
		if entry < talk {
			field = rapid.SampledFrom([]index.Field{index.Asked, index.Said}).Draw(t, "speaker")
		}
		text := index.Text{Entry: entry, Field: field, Headline: rapid.SampledFrom([]int{0, 0, 2}).Draw(t, "headline")}
		words := rapid.SliceOfN(rapid.IntRange(0, Vocabulary-1), 1, 8).Draw(t, "words")
		for i, n := range slices.Repeat(words, rapid.SampledFrom([]int{1, 1, 1, 40}).Draw(t, "times")) {
			text.Tokens = append(text.Tokens, token.Token{Term: Term(n), Start: int32(i), End: int32(i + 1)})
		}
		d.Texts = append(d.Texts, text)
	}
	return d
}

// grow draws more of a document, and indexes its end anew.
func grow(t *rapid.T, builder *index.Builder, d *Document, id uint64) index.Growth {
	g, more := index.Growth{Was: d.ID}, drawDocument(t, id)
	entries := len(d.Texts)
	for _, text := range more.Texts {
		text.Entry += entries
		d.Texts = append(slices.Clip(d.Texts), text)
	}
	slices.SortStableFunc(d.Texts, func(a, b index.Text) int {
		return int(min(a.Field/index.Edited, 1)) - int(min(b.Field/index.Edited, 1))
	}) // the talk first
	d.ID, d.Ended = id, more.Ended
	g.TalkFrom, g.WorkFrom = rapid.IntRange(0, entries).Draw(t, "talk from"), rapid.IntRange(0, entries).Draw(t, "work from")
	builder.Add(d.Doc, slices.Values(slices.DeleteFunc(slices.Clone(d.Texts), func(text index.Text) bool {
		return text.Field.Talk() && text.Entry < g.TalkFrom || !text.Field.Talk() && text.Entry < g.WorkFrom
	})))
	g.Segment = builder.Finish()
	return g
}

// Draw returns some shards, and the documents that are living in them after
// additions, growth, removals, merges and restarts.
func Draw(t *rapid.T) (shards []index.Shard, living []Document) {
	shards = make([]index.Shard, 2)
	builder := index.Builder{Limit: rapid.SampledFrom([]int{0, 0, 3, 100}).Draw(t, "limit")}
	var added uint64
	for range rapid.IntRange(1, 50).Draw(t, "steps") {
		shard := &shards[rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "shard")]
		switch rapid.IntRange(0, 19).Draw(t, "step") {
		case 19:
			var snapshot bytes.Buffer
			_ = shard.Save(&snapshot) // a buffer takes all
			*shard = index.Load(&snapshot)
		case 18:
			for *shard = range shard.Compacting(rapid.SampledFrom([]int{index.LargestMerge, 100, 500}).Draw(t, "room")) { //nolint:revive // the last is wanted
			}
		case 8, 9, 10, 11, 12, 13, 14:
			if docs := slices.Collect(shard.Docs); len(docs) > 0 {
				id := docs[rapid.IntRange(0, min(len(docs), 3)-1).Draw(t, "grown")].ID
				added++
				d := &living[slices.IndexFunc(living, func(d Document) bool { return d.ID == id })]
				*shard = shard.Grown(grow(t, &builder, d, added)).Tidy()
			}
		case 15, 16, 17:
			id := rapid.Uint64Range(0, added).Draw(t, "removed")
			for i := range shards {
				shards[i] = shards[i].Without(func(other uint64) bool { return other == id })
			}
			living = slices.DeleteFunc(living, func(d Document) bool { return d.ID == id })
		default:
			for range rapid.IntRange(1, 3).Draw(t, "documents") {
				added++
				d := drawDocument(t, added)
				builder.Add(d.Doc, slices.Values(d.Texts))
				living = append(living, d)
			}
			*shard = shard.With(builder.Finish()).Tidy()
		}
	}
	slices.SortFunc(living, func(a, b Document) int { return cmp.Compare(a.ID, b.ID) })
	return shards, living
}
