// Package indextest draws histories for property tests, and indexes them in any
// of the ways that an index can come to be.
package indextest

import (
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

// Draw returns some shards, and the documents that are living in them after
// additions, removals, merges and restarts.
func Draw(t *rapid.T) (shards []index.Shard, living []Document) {
	shards = make([]index.Shard, 2)
	var builder index.Builder
	var added uint64
	for range rapid.IntRange(1, 30).Draw(t, "steps") {
		shard := &shards[rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "shard")]
		switch rapid.IntRange(0, 19).Draw(t, "step") {
		case 19:
			*shard = index.Load(shard.Snapshot())
		case 18:
			*shard = shard.Compact()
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
	return shards, living
}
