package redact

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// triggerTable finds triggers, in any case. It looks up four bytes at every
// other place only, and so knows each trigger by two windows, one byte apart.
type triggerTable struct {
	// sieve holds 1 for a window of some trigger, and for a few others by chance.
	sieve [1 << sieveBits]uint8
	// fine rules out most of those others, by another hash of more of their bits.
	fine [1 << fineBits / 64]uint64
	// A bucket's windows are those from its entry in starts to the next.
	starts  [1<<bucketBits + 1]uint16
	windows []window
}

// A window is four bytes that may be part of a trigger.
type window struct {
	// head is the trigger's first eight bytes, and headBits those of them that it has.
	head, headBits uint64
	// offset is how far from the window the trigger starts.
	offset int32
	bucket uint32
	*trigger
}

type trigger struct {
	word string
	find func(s *scan, trigger span)
}

const (
	sieveBits, fineBits, bucketBits = 16, 17, 12
	// lowerCase is the bit that tells a letter's cases apart, in each byte.
	lowerCase = 0x2020202020202020
	// These are the bits of a window that count. Its ends have few, so that a short
	// trigger, which any byte may stand beside, fills little of the tables.
	sieveMask, fineMask = 0x075f5f07, 0x1f5f5f1f
	endValues           = fineMask&0xff + 1
)

func sieveHash(bytes uint32) uint32 { return bytes & sieveMask * 0x9e3779b1 >> (32 - sieveBits) }

func fineHash(bytes uint32) uint32 { return bytes & fineMask * 0x85ebca6b >> (32 - fineBits) }

func bucketOf(bytes uint32) uint32 { return fineHash(bytes) >> (fineBits - bucketBits) }

// eightAt reads eight bytes without their case, and spaces past the end.
func eightAt(text string, at int) (bytes uint64) {
	if at+8 <= len(text) {
		return binary.LittleEndian.Uint64([]byte(text[at:at+8])) | lowerCase
	}
	for i := len(text) - 1; i >= at; i-- {
		bytes = bytes<<8 | uint64(text[i])
	}
	return bytes | lowerCase
}

func newTriggerTable(rules []rule) *triggerTable {
	t := &triggerTable{}
	for _, r := range rules {
		for _, word := range r.triggers {
			t.add(&trigger{word, r.find})
		}
	}
	slices.SortStableFunc(t.windows, func(a, b window) int { return cmp.Or(cmp.Compare(a.bucket, b.bucket), cmp.Compare(a.offset, b.offset)) })
	t.windows = slices.Compact(t.windows)
	for _, w := range t.windows {
		t.starts[w.bucket+1]++
	}
	for i := range len(t.starts) - 1 {
		t.starts[i+1] += t.starts[i]
	}
	return t
}

func (t *triggerTable) add(found *trigger) {
	word := found.word
	headBits := uint64(1)<<(8*min(8, len(word))) - 1
	head := eightAt(word, 0) & headBits
	insert := func(bytes uint64, offset int) {
		fine := fineHash(uint32(bytes))
		t.sieve[sieveHash(uint32(bytes))] = 1
		t.fine[fine/64] |= 1 << (fine % 64)
		t.windows = append(t.windows, window{head, headBits, int32(offset), bucketOf(uint32(bytes)), found})
	}
	switch len(word) {
	case 3:
		for beside := range uint64(endValues) {
			insert(head|beside<<24, 0)
			insert(head<<8|beside, 1)
		}
	case 4:
		insert(head, 0)
		for beside := range uint64(endValues) {
			insert(head>>8|beside<<24, -1)
		}
	default:
		at := rarestPlace(word)
		insert(eightAt(word, at), -at)
		insert(eightAt(word, at+1), -at-1)
	}
}

// rarestPlace returns where the five bytes of a word start that other words are
// least likely to share. Words share their starts and endings most of all.
func rarestPlace(word string) (place int) {
	most := 0
	for at := range len(word) - 4 {
		rare := 0
		for i := at + 1; i < at+3; i++ {
			if !letters[word[i]] || !letters[word[i+1]] || isRarePair(word[i], word[i+1]) {
				rare++
			}
		}
		if rare > most || rare == most && at == 1 {
			place, most = at, rare
		}
	}
	return place
}

// stretch is how many bytes are sieved at a time: two for each bit of a word.
const stretch = 128

// scan runs the rule of every trigger in the text.
func (t *triggerTable) scan(s *scan) {
	text := s.text
	for from := 0; from < len(text) && s.done < len(text); from += stretch {
		for passed := t.sift(text[from:]); passed != 0; passed &= passed - 1 {
			place := from + 2*bits.TrailingZeros64(passed)
			bucket := bucketOf(uint32(eightAt(text, place)))
			for i := t.starts[bucket]; i < t.starts[bucket+1]; i++ {
				w := &t.windows[i]
				at := place + int(w.offset)
				if at >= s.done && eightAt(text, at)&w.headBits == w.head && hasFolded(text[at:], w.word) {
					w.find(s, span{at, at + len(w.word)})
				}
			}
		}
	}
}

// sift returns a bit for each even place in text's first stretch that passes both
// sieves. It avoids branches that depend on the text, since those cost the most.
func (t *triggerTable) sift(text string) uint64 {
	if len(text) >= len(block{}) {
		return t.siftBlock((*block)([]byte(text[:len(block{})])), stretch)
	}
	var padded block
	return t.siftBlock(&padded, min(stretch, copy(padded[:], text)))
}

// A block is a stretch, and the two bytes that its last window hangs over.
type block [stretch + 2]byte

func (t *triggerTable) siftBlock(bytes *block, length int) (passed uint64) {
	const step = 16
	sieve := &t.sieve
	for at := 0; at < length; at += step {
		b := (*[step + 2]byte)(bytes[at&(stretch-step):])
		pass := func(i int) uint64 { return uint64(sieve[sieveHash(binary.LittleEndian.Uint32(b[i:]))]) }
		low := pass(0) + 2*pass(2) + 4*(pass(4)+2*pass(6))
		high := pass(8) + 2*pass(10) + 4*(pass(12)+2*pass(14))
		passed |= (low + high<<4) << (at / 2 & 63)
	}
	passed &= 1<<((length+1)/2) - 1
	for left := passed; left != 0; left &= left - 1 {
		bit := bits.TrailingZeros64(left) & 63
		hash := fineHash(binary.LittleEndian.Uint32(bytes[2*bit:]))
		passed &^= ^t.fine[hash/64] >> (hash % 64) & 1 << bit
	}
	return passed
}
