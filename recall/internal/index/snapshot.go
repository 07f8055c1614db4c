package index

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"gander/recall/token"
)

// Version changes with the snapshot's layout and with the terms that a text
// gives. A snapshot of another version is made again from the store.
const Version = 8

// A snapshot is uvarint(Version), and then for each segment:
//
//	uvarint(len(data)) data uvarint(len(tables)) tables
//
// The tables are:
//
//	uvarint(documents), each: ID Order Started Ended passages length squares continues<<1|continued talk work
//	uvarint(passages),  each: entry, length<<3 | field
//	uvarint(skips),     each: term and offset, less those of the one before
//
// It is stored compressed, and the frame's checksum vouches for this layout.

// Save writes a snapshot of the shard. It is cheapest on a compact one.
func (s Shard) Save(w io.Writer) error {
	out := bufio.NewWriter(w) // whose Flush reports any error
	_, _ = out.Write(binary.AppendUvarint(nil, Version))
	for _, p := range s.parts {
		segment := p.Segment
		if p.dead != nil {
			segment = merge([]part{p})
		}
		for _, chunk := range [][]byte{segment.data, segment.tables()} {
			_, _ = out.Write(binary.AppendUvarint(nil, uint64(len(chunk))))
			_, _ = out.Write(chunk)
		}
	}
	return out.Flush()
}

func (s *Segment) tables() (tables []byte) {
	put := func(values ...uint64) {
		for _, v := range values {
			tables = binary.AppendUvarint(tables, v)
		}
	}
	put(uint64(len(s.docs)))
	for _, d := range s.docs {
		put(d.ID, d.Order, uint64(d.Started), uint64(d.Ended), uint64(d.Passages), uint64(d.Length))
		put(d.squares[:]...)
		put(bit(d.continues)<<1|bit(d.continued), uint64(d.talk), uint64(d.work))
	}
	put(uint64(len(s.passages)))
	for _, p := range s.passages {
		put(uint64(p.Entry), uint64(p.Length)<<3|uint64(p.Field))
	}
	put(uint64(len(s.skips)))
	var previous skip
	for _, s := range s.skips {
		put(uint64(s.term-previous.term), uint64(s.offset-previous.offset))
		previous = s
	}
	return tables
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// Load reads a snapshot. None, one of another version, or one that does not read to
// its end is an empty shard.
func Load(r io.Reader) (shard Shard) {
	const largestChunk = 1 << 30
	in := bufio.NewReader(r)
	if version, _ := binary.ReadUvarint(in); version != Version {
		return Shard{}
	}
	var chunks [][]byte // nothing is made of them until the checksum has been met
	for {
		size, err := binary.ReadUvarint(in)
		if errors.Is(err, io.EOF) && len(chunks)%2 == 0 {
			break
		} else if err != nil || size > largestChunk {
			return Shard{}
		}
		chunk := make([]byte, size)
		if _, err := io.ReadFull(in, chunk); err != nil {
			return Shard{}
		}
		chunks = append(chunks, chunk)
	}
	for i := 0; i < len(chunks); i += 2 {
		shard = shard.With(loadSegment(chunks[i], chunks[i+1]))
	}
	return shard
}

func loadSegment(data, tables []byte) *Segment {
	get := func() uint64 {
		v, n := binary.Uvarint(tables)
		tables = tables[n:]
		return v
	}
	s := &Segment{data: data, digests: new(sync.Map), docs: make([]Document, get())}
	first := uint32(0)
	for i := range s.docs {
		d := &s.docs[i]
		d.Doc = Doc{get(), get(), int64(get()), int64(get())}
		d.first, d.Passages, d.Length = first, uint32(get()), uint32(get())
		for field := range d.squares {
			d.squares[field] = get()
		}
		d.settleNorms()
		bits := get()
		d.piece = piece{bits&2 != 0, bits&1 != 0, uint32(get()), uint32(get())}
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
	return s
}
