package token

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// block is how many bytes appendEdges takes at a time.
const block = 64

// split makes text the one being split, and finds its spans.
func (t *Tokenizer) split(text string) {
	var zeros [block + 8]byte
	t.text, t.padded = text, append(append(t.padded[:0], text...), zeros[:]...)
	edges, ascii := appendEdges(t.edges[:0], t.padded[:len(text)+block])
	spans := t.spans[:0]
	for i := 1; i < len(edges); i += 2 {
		if start, end := edges[i-1], edges[i]; ascii || isASCII(text[start:end]) {
			spans = append(spans, span{start, end, t.key(int(start), int(end))})
		} else {
			spans = t.appendMixed(spans, text[:end], int(start))
		}
	}
	t.edges, t.spans = edges, spans
}

// appendEdges appends where each run of word bytes starts and ends, counting all
// that is not ASCII as such. It turns each block into a bit a byte, because a
// loop that asks of each byte whether the word has ended is mispredicted twice
// a word.
func appendEdges(edges []int32, padded []byte) (_ []int32, ascii bool) {
	var inWord, all uint64
	for at := 0; at+block <= len(padded); at += block {
		bytes := (*[block]byte)(padded[at:])
		var mask uint64
		for i := 0; i <= block-8; i += 8 {
			eight := binary.LittleEndian.Uint64(bytes[i:])
			low := eight &^ topBits
			found := within(low|' '*ones, 'a', 'z') | within(low, '0', '9') | within(low, '_', '_') | eight
			mask, all = mask>>8|(found&topBits*gatherTopBits)&(0xff<<56), all|eight
		}
		for changes := mask ^ (mask<<1 | inWord); changes != 0; changes &= changes - 1 {
			edges = append(edges, int32(at+bits.TrailingZeros64(changes)))
		}
		inWord = mask >> 63
	}
	return edges, all&topBits == 0
}

const (
	// One, and the top bit, in each of eight bytes.
	ones, topBits = 0x0101010101010101, 0x8080808080808080
	// Multiplying by gatherTopBits brings those bits together in the top byte.
	gatherTopBits = 0x0002040810204081
)

// within sets the top bit of each seven-bit byte that is in a range.
func within(eight, first, last uint64) uint64 {
	return (eight + (0x80-first)*ones) &^ (eight + (0x7f-last)*ones)
}

// appendMixed splits the rest of text, which is not all ASCII, rune by rune.
func (t *Tokenizer) appendMixed(spans []span, text string, at int) []span {
	for at < len(text) {
		start := at
		if at = skip(text, start, inWord); at > start {
			spans = append(spans, span{int32(start), int32(at), t.key(start, at)})
		} else if at = skip(text, start, unspaced); at > start {
			spans = append(spans, span{start: int32(start), end: int32(at)})
		} else {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
	}
	return spans
}

// skip returns where the runes that belong end.
func skip(text string, at int, belongs func(rune) bool) int {
	for i, r := range text[at:] {
		if !belongs(r) {
			return at + i
		}
	}
	return len(text)
}

func inWord(r rune) bool {
	if r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
		return !unspaced(r)
	}
	return unicode.In(r, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r) && !unspaced(r)
}
