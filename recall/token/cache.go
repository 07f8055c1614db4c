package token

import (
	"encoding/binary"
	"math/bits"
)

// cachedWord is a word's analysis, in one line of the processor's cache. A word
// with more parts than fit is analysed each time.
type cachedWord struct {
	key   uint64
	whole Term // 0 unless the word has several parts
	parts [5]Term
	count int
}

type cachedPart struct {
	key  uint64
	term Term
}

// key hashes some of the text being split, for the caches. It is never 0.
func (t *Tokenizer) key(start, end int) uint64 {
	const odd, golden = 0xa0761d6478bd642f, 0x9e3779b97f4a7c15
	key := uint64(odd)
	for ; end-start > 8; start += 8 {
		high, low := bits.Mul64(key^binary.LittleEndian.Uint64(t.padded[start:]), golden)
		key = high ^ low
	}
	last := binary.LittleEndian.Uint64(t.padded[start:]) << ((start - end) * 8 & 63)
	high, low := bits.Mul64(key^last, golden)
	return high ^ low | 1<<63
}

// warm reads each word's place in the cache. In a loop that does nothing else,
// the waits for memory overlap.
func (t *Tokenizer) warm() {
	sum, words := t.touched, t.words
	for _, s := range t.spans {
		sum += words[s.key&uint64(len(words)-1)].key
	}
	t.touched = sum
}
