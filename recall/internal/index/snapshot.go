package index

import (
	"encoding/binary"
	"math"
	"slices"

	"gander/recall/token"
)

// Version changes with the snapshot's layout and with the terms that a text
// gives. A snapshot of another version is made again from the store.
const Version = 3

// A snapshot is one compacted shard:
//
//	uvarint(Version) uvarint(len(data)) data
//	uvarint(documents), each: ID Order Started Ended passages length norms
//	uvarint(passages),  each: entry, length<<3 | field
//	uvarint(skips),     each: term and offset, less those of the one before
//
// It is stored compressed, and the frame's checksum vouches for this layout.

// Snapshot encodes the shard. It is cheapest on a compact one.
func (s Shard) Snapshot() []byte {
	segment := &Segment{}
	if s = s.Compact(); !s.Empty() {
		segment = s.parts[0].Segment
	}
	head := binary.AppendUvarint(binary.AppendUvarint(nil, Version), uint64(len(segment.data)))
	var tail []byte
	put := func(values ...uint64) {
		for _, v := range values {
			tail = binary.AppendUvarint(tail, v)
		}
	}
	put(uint64(len(segment.docs)))
	for _, d := range segment.docs {
		put(d.ID, d.Order, uint64(d.Started), uint64(d.Ended), uint64(d.Passages), uint64(d.Length))
		for _, norm := range d.Norms {
			put(uint64(math.Float32bits(norm)))
		}
	}
	put(uint64(len(segment.passages)))
	for _, p := range segment.passages {
		put(uint64(p.Entry), uint64(p.Length)<<3|uint64(p.Field))
	}
	put(uint64(len(segment.skips)))
	var previous skip
	for _, s := range segment.skips {
		put(uint64(s.term-previous.term), uint64(s.offset-previous.offset))
		previous = s
	}
	return slices.Concat(head, segment.data, tail)
}

// Load decodes a snapshot, and keeps it. None, or one of another version, is
// an empty shard.
func Load(snapshot []byte) Shard {
	rest := snapshot
	get := func() uint64 {
		v, n := binary.Uvarint(rest)
		rest = rest[n:]
		return v
	}
	if get() != Version {
		return Shard{}
	}
	size := get()
	s := &Segment{data: rest[:size:size]}
	rest = rest[size:]

	s.docs = make([]Document, get())
	first := uint32(0)
	for i := range s.docs {
		d := &s.docs[i]
		d.Doc = Doc{get(), get(), int64(get()), int64(get())}
		d.first, d.Passages, d.Length = first, uint32(get()), uint32(get())
		for field := range d.Norms {
			d.Norms[field] = math.Float32frombits(uint32(get()))
		}
		first += d.Passages
	}
	s.passages = make([]Passage, get())
	for i := range s.passages {
		entry, packed := get(), get()
		s.passages[i] = Passage{uint32(entry), uint8(packed >> 3), Field(packed & 7)}
	}
	s.skips = make([]skip, get())
	var at skip
	for i := range s.skips {
		at = skip{at.term + token.Term(get()), at.offset + uint32(get())}
		s.skips[i] = at
	}
	return Shard{}.With(s)
}
