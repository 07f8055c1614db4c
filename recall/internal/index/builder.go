package index

import (
	"cmp"
	"iter"
	"slices"

	"gander/recall/token"
)

// The most terms in a passage. Longer text becomes several, so that words far
// apart in a pasted log do not count as occurring together.
const (
	countedPassage = 60
	workPassage    = 250
)

// Text is one entry of a document.
type Text struct {
	Entry  int
	Field  Field
	Tokens []token.Token
	// Headline is the byte offset at which the words that name the session's
	// subject end.
	Headline int
}

// Builder makes segments, and keeps its buffers from one to the next.
//
// It notes each token as one number, its term above its site, and sorts those
// at the end. A table of terms would miss the processor's cache at every token.
type Builder struct {
	// Limit is how many tokens it holds before it finishes a document in pieces. 0 is a quarter more than makes it Full.
	Limit int

	early   Shard // what it has finished since the last Finish
	segment Segment
	sites   []site
	notes   []uint64
	spare   []uint64 // for sorting
	// recent holds the latest notes, by their terms' low bits. It drops most
	// repeats within a passage of work before they are sorted.
	recent [1 << 10]uint64
}

// site is where a token stands: a word of a counted field, or else a whole passage.
type site struct {
	Posting
	doc uint32
}

const (
	siteBits = 64 - token.TermBits
	// maxSites is far more than Limit. Only a single text of over 100 MB would reach it, and is left out.
	maxSites  = 1 << siteBits
	fullNotes = 300_000
)

// Full reports whether it is time to Finish, which keeps the buffers small.
func (b *Builder) Full() bool { return len(b.notes) > fullNotes || !b.early.Empty() }

// Add adds a document, whose talk must come before its work. Neighbouring talk
// is ranked as belonging together.
func (b *Builder) Add(doc Doc, texts iter.Seq[Text]) {
	d := Document{Doc: doc, first: uint32(len(b.segment.passages))}
	for text := range texts {
		if len(b.notes) > cmp.Or(b.Limit, fullNotes*5/4) && d.Passages > 0 {
			own := b.segment.stretches(&d)
			d.continued, d.talk, d.work = true, own[0].len(), own[1].len()
			b.finishEarly(d)
			d = Document{Doc: doc, piece: piece{continues: true}}
		}
		if len(b.sites)+len(text.Tokens) > maxSites {
			continue
		}
		limit, note := workPassage, b.noteWork
		if text.Field < CountedFields {
			limit, note = countedPassage, b.noteCounted
		}
		for rest := text.Tokens; len(rest) > 0; rest = rest[len(text.Tokens):] {
			var length int
			text.Tokens, length = firstTerms(rest, limit)
			note(text, site{Posting{Passage: uint32(len(b.segment.passages)), Field: text.Field}, uint32(len(b.segment.docs))})
			b.segment.passages = append(b.segment.passages, Passage{uint32(text.Entry), uint8(length), text.Field})
			d.Passages, d.Length = d.Passages+1, d.Length+uint32(length)
		}
	}
	if !d.continues {
		b.segment.docs = append(b.segment.docs, d)
		return
	}
	b.finishEarly(d)
	b.early.weighLast()
	*b = Builder{Limit: b.Limit, early: b.early} // storing so long a document needs the buffers' room
}

func (b *Builder) finishEarly(last Document) {
	b.segment.docs = append(b.segment.docs, last)
	b.early = b.early.With(b.finish())
}

// firstTerms returns the leading tokens, of which length, at most limit, are
// not Extra.
func firstTerms(tokens []token.Token, limit int) (first []token.Token, length int) {
	for i := range tokens {
		if !tokens[i].Extra {
			length++
		}
		if length > limit {
			return tokens[:i], limit
		}
	}
	return tokens, length
}

func (b *Builder) noteCounted(text Text, at site) {
	at.Count = 1
	for _, t := range text.Tokens {
		if !t.Extra {
			at.Position++
		}
		at.Headline = int(t.End) <= text.Headline
		b.notes = append(b.notes, uint64(t.Term)<<siteBits|uint64(len(b.sites)))
		b.sites = append(b.sites, at)
	}
}

func (b *Builder) noteWork(text Text, at site) {
	n, site := len(b.notes), uint64(len(b.sites))
	notes := slices.Grow(b.notes, len(text.Tokens))[:n+len(text.Tokens)]
	for i := range text.Tokens {
		term := uint64(text.Tokens[i].Term)
		note, recent := term<<siteBits|site, &b.recent[term%uint64(len(b.recent))]
		// Writing first and then counting needs no branch.
		if notes[n] = note; *recent != note {
			n++
		}
		*recent = note
	}
	b.notes, b.sites = notes[:n], append(b.sites, at)
}

// Finish returns the segment of the documents added since the last Finish.
func (b *Builder) Finish() *Segment {
	segment := b.finish()
	segment.before, b.early = b.early, Shard{}
	return segment
}

func (b *Builder) finish() *Segment {
	b.sortNotes()
	segment := b.segment
	w := writer{segment: &segment}
	var postings []byte
	for notes := b.notes; len(notes) > 0; {
		term := token.Term(notes[0] >> siteBits)
		postings, notes = b.gather(postings[:0], notes)
		w.write(term, postings)
	}
	for i := range segment.docs {
		segment.docs[i].settleNorms()
	}
	b.segment = Segment{docs: segment.docs[:0], passages: segment.passages[:0], skips: segment.skips[:0], data: segment.data[:0]}
	b.sites, b.notes = b.sites[:0], b.notes[:0]
	clear(b.recent[:])
	return w.finish()
}

// gather encodes the notes of the first term as postings, and adds the square of
// its weight in each document's fields to their squares. It returns the notes that are left.
func (b *Builder) gather(postings []byte, notes []uint64) ([]byte, []uint64) {
	sites, term := b.sites, notes[0]>>siteBits
	current := sites[notes[0]%maxSites]
	var previous uint32
	var counts [Looked + 1]uint32
	for i := 1; ; i++ {
		next := site{Posting{Passage: dropped}, dropped} // the term's end
		if i < len(notes) && notes[i]>>siteBits == term {
			next = sites[notes[i]%maxSites]
		}
		if next.Passage == current.Passage {
			current.Count, current.Headline = min(current.Count+next.Count, maxCount), current.Headline || next.Headline
			continue
		}
		postings = appendPosting(postings, current.Posting, previous)
		previous = current.Passage
		counts[current.Field] += current.Weight()
		if next.doc != current.doc && counts[Asked]|counts[Said]|counts[Edited] != 0 {
			for field := range CountedFields {
				b.segment.docs[current.doc].squares[field] += square(counts[field])
				counts[field] = 0
			}
		}
		if next.doc == dropped {
			return postings, notes[i:]
		}
		current = next
	}
}

// sortNotes is a radix sort by term, which leaves each term's sites in order.
func (b *Builder) sortNotes() {
	const digitBits, digits = 10, token.TermBits / 10
	const mask = 1<<digitBits - 1
	var counts [digits][1 << digitBits]uint32
	for _, note := range b.notes {
		term := note >> siteBits
		counts[0][term&mask]++
		counts[1][term>>digitBits&mask]++
		counts[2][term>>(2*digitBits)&mask]++
		counts[3][term>>(3*digitBits)&mask]++
	}
	from, to := b.notes, slices.Grow(b.spare[:0], cap(b.notes))[:len(b.notes)]
	for digit := range counts {
		next, total := &counts[digit], uint32(0)
		for i, count := range next {
			next[i], total = total, total+count
		}
		shift := (siteBits + digit*digitBits) & 63
		for _, note := range from {
			place := &next[note>>shift&mask]
			to[*place] = note
			*place++
		}
		from, to = to, from
	}
	b.notes, b.spare = from, to
}
