package index

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"gander/recall/token"
)

// Version changes with the snapshot's layout and with the terms that a text
// gives. A snapshot of another version is made again from the store.
const Version = 1

// A snapshot is one compacted shard:
//
//	uvarint(Version) uvarint(len(data)) data
//	uvarint(documents), each: ID Order Started Ended passages length norm
//	uvarint(passages),  each: entry, length<<1 | talk
//	uvarint(skips),     each: term and offset, less those of the one before
//	CRC-32C of all the above, little-endian

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	errSnapshot = errors.New("not a snapshot of this version")
)

// Save writes the shard as a snapshot. It is cheapest on a compact shard.
func (s Shard) Save(w io.Writer) error {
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
		put(d.ID, d.Order, uint64(d.Started), uint64(d.Ended), uint64(d.passages), uint64(d.length), uint64(math.Float32bits(d.norm)))
	}
	put(uint64(len(segment.passages)))
	for _, p := range segment.passages {
		packed := uint64(p.length) << 1
		if p.talk {
			packed |= 1
		}
		put(uint64(p.entry), packed)
	}
	put(uint64(len(segment.skips)))
	var previous skip
	for _, s := range segment.skips {
		put(uint64(s.term-previous.term), uint64(s.offset-previous.offset))
		previous = s
	}
	var sum uint32
	for _, piece := range [][]byte{head, segment.data, tail} {
		sum = crc32.Update(sum, castagnoli, piece)
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, sum)
}

// Load reads a snapshot, and keeps data.
func Load(data []byte) (Shard, error) {
	end := len(data) - crc32.Size
	if end <= 0 || crc32.Checksum(data[:end], castagnoli) != binary.LittleEndian.Uint32(data[end:]) {
		return Shard{}, errSnapshot
	}
	rest := data[:end]
	get := func() uint64 {
		v, n := binary.Uvarint(rest)
		rest = rest[n:]
		return v
	}
	if get() != Version {
		return Shard{}, errSnapshot
	}
	size := get()
	s := &Segment{data: rest[:size:size]}
	rest = rest[size:]

	s.docs = make([]document, get())
	first := uint32(0)
	for i := range s.docs {
		d := &s.docs[i]
		d.Doc = Doc{get(), get(), int64(get()), int64(get())}
		d.first, d.passages, d.length, d.norm = first, uint32(get()), uint32(get()), math.Float32frombits(uint32(get()))
		first += d.passages
	}
	s.passages = make([]passage, get())
	for i := range s.passages {
		entry, packed := get(), get()
		s.passages[i] = passage{uint32(entry), uint8(packed >> 1), packed&1 != 0}
	}
	s.skips = make([]skip, get())
	var at skip
	for i := range s.skips {
		at = skip{at.term + token.Term(get()), at.offset + uint32(get())}
		s.skips[i] = at
	}
	return Shard{}.With(s), nil
}
