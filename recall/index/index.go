// Package index is an inverted index of sessions, and a ranker.
//
// Deprecated: use recall.Memory. This package only forwards its released names
// to recall/internal/index and recall/internal/rank.
package index

import (
	"bytes"
	"iter"

	"gander/recall/internal/convert"
	"gander/recall/internal/index"
	"gander/recall/token"
)

// Version was that of a snapshot in the first release. Load checks today's.
const Version = 2

// Doc is what the index knows of a session.
type Doc struct {
	// ID names one revision of the session.
	ID uint64
	// Order breaks ties, and is the same in every revision.
	Order          uint64
	Started, Ended int64
}

// Newer orders documents by their last message, newest first.
func Newer(a, b Doc) int { return index.Newer(index.Doc(a), index.Doc(b)) }

// Text is one entry of a document.
type Text struct {
	Entry  int
	Talk   bool
	Tokens []token.Token
	// Headline is the byte offset at which the words that name the session's
	// subject end.
	Headline int
}

// Builder makes segments.
type Builder struct{ builder index.Builder }

// Add adds a document. Neighbouring texts are ranked as belonging together.
func (b *Builder) Add(doc Doc, texts iter.Seq[Text]) {
	b.builder.Add(index.Doc(doc), func(yield func(index.Text) bool) {
		for t := range texts {
			field := index.Ran
			if t.Talk {
				field = index.Asked
			}
			if !yield(index.Text{Entry: t.Entry, Field: field, Tokens: t.Tokens, Headline: t.Headline}) {
				return
			}
		}
	})
}

// Full reports whether it is time to Finish.
func (b *Builder) Full() bool { return b.builder.Full() }

// Finish returns the segment of the documents added since the last Finish.
func (b *Builder) Finish() *Segment { return (*Segment)(b.builder.Finish()) }

// Segment is an immutable index of some documents.
type Segment index.Segment

// Shard is one project's index. It is immutable, and the zero Shard is empty.
type Shard struct{ shard index.Shard }

func unwrap(shards []Shard) []index.Shard {
	return convert.Each(shards, func(s Shard) index.Shard { return s.shard })
}

// With returns the shard with a segment added.
func (s Shard) With(segment *Segment) Shard { return Shard{s.shard.With((*index.Segment)(segment))} }

// Without returns the shard less the documents that drop picks.
func (s Shard) Without(drop func(id uint64) bool) Shard { return Shard{s.shard.Without(drop)} }

// Docs visits the living documents.
func (s Shard) Docs(yield func(Doc) bool) {
	s.shard.Docs(func(d index.Doc) bool { return yield(Doc(d)) })
}

// Empty reports whether the shard has no documents.
func (s Shard) Empty() bool { return s.shard.Empty() }

// Tidy merges the smaller segments once there are too many.
func (s Shard) Tidy() Shard { return Shard{s.shard.Tidy()} }

// Compact merges the shard into one segment with no dead documents.
func (s Shard) Compact() Shard { return Shard{s.shard.Compact()} }

// Snapshot encodes the shard.
func (s Shard) Snapshot() []byte {
	var snapshot bytes.Buffer
	_ = s.shard.Save(&snapshot) // a buffer takes all
	return snapshot.Bytes()
}

// Load decodes a snapshot, and keeps it. None, or one of another version, is
// an empty shard.
func Load(snapshot []byte) Shard { return Shard{index.Load(bytes.NewReader(snapshot))} }

// Occurrence is the entries of one document that hold a term.
type Occurrence struct {
	Doc     Doc
	Entries []int
}

// Find lists where a term occurs, in no order.
func Find(shards []Shard, term token.Term) (found []Occurrence) {
	for _, o := range index.Find(unwrap(shards), term) {
		found = append(found, Occurrence{Doc(o.Doc), o.Entries})
	}
	return found
}

// Frequency counts the passages that hold a term.
func Frequency(shards []Shard, term token.Term) int { return index.Frequency(unwrap(shards), term) }
