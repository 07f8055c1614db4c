// Package token turns text into the terms that are indexed and searched.
//
// An identifier gives its parts and itself: rotateKey is rotate, key and
// rotatekey. Two words joined by punctuation, as in net/http or auth.go, also
// give the pair. Words are stemmed, and case and accents are folded. Scripts
// written without spaces give overlapping pairs of characters.
//
// A term is a hash, so the index holds no text. Any change to the terms that a
// text gives needs a new index.Version.
package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Term is the hash of a word's folded stem.
type Term uint64

// TermBits keeps the chance that a query word collides with any of a million
// others below one in ten million.
const TermBits = 44

// Token is one term at one place.
type Token struct {
	Term Term
	// Start and End are the byte offsets of the word it came from.
	Start, End int32
	// Extra marks a second reading of text that other tokens already cover.
	Extra bool
}

// longestWord is what counts of a word: all of a SHA-256.
const longestWord = 64

const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

func hash(s string) uint64 {
	h := uint64(fnvOffset)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * fnvPrime
	}
	return h
}

func mix(h uint64) Term {
	h = (h ^ h>>32) * 0x9e3779b97f4a7c15
	return Term((h ^ h>>29) * 0xbf58476d1ce4e5b9 >> (64 - TermBits))
}

// Exact is the term for a key that is not a word, such as an error's
// signature. No text gives it.
func Exact(kind, key string) Term { return mix(hash("\x00" + kind + "\x00" + key)) }

// Tokenizer splits text. It remembers recent words, because stemming costs
// twenty times as much as looking up. It is not safe for concurrent use.
type Tokenizer struct {
	// Words and their parts are cached apart. There are many more words, which
	// would push out the parts, and it is the parts that need stemming.
	cache []cached
	stems []cachedPart
	parts []Term
}

// cached is a word's analysis, unless it has more parts than fit.
type cached struct {
	hash  uint64
	whole Term // 0 unless the word has several parts
	parts [4]Term
	count uint8
}

type cachedPart struct {
	hash uint64
	term Term
}

// New returns a Tokenizer that remembers 1<<cacheBits words.
func New(cacheBits int) *Tokenizer {
	return &Tokenizer{cache: make([]cached, 1<<cacheBits), stems: make([]cachedPart, 4<<cacheBits)}
}

// Append adds the tokens of text to tokens. Joined pairs are left out unless
// asked for: in bulk output they would be a third of the index.
func (t *Tokenizer) Append(tokens []Token, text string, pairs bool) []Token {
	previousStart, previousEnd := 0, -2
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf && !wordByte[c] {
			i++
			continue
		}
		start, h := i, uint64(fnvOffset)
		for ; i < len(text) && wordByte[text[i]]; i++ {
			h = (h ^ uint64(text[i])) * fnvPrime
		}
		if i < len(text) && text[i] >= utf8.RuneSelf {
			if i = endOfWord(text, i); i == start {
				tokens, i = appendUnspaced(tokens, text, i)
				continue
			}
			h = hash(text[start:i])
		}
		tokens = t.appendWord(tokens, text[start:i], h, int32(start))
		if pairs && start == previousEnd+1 && joins(text[previousEnd]) {
			tokens = append(tokens, Token{pair(text[previousStart:i]), int32(previousStart), int32(i), true})
		}
		previousStart, previousEnd = start, i
	}
	return tokens
}

var wordByte = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_" {
		table[c] = true
	}
	return table
}()

func joins(c byte) bool { return c == '.' || c == '/' || c == '-' || c == ':' || c == '\\' }

func pair(joined string) Term {
	return mix(foldedHash(strings.ReplaceAll(joined, `\`, "/")))
}

// foldedHash is the hash of a word's Fold, less its underscores.
func foldedHash(word string) uint64 {
	h := uint64(fnvOffset)
	for i := range len(word) {
		switch c := word[i]; {
		case c >= utf8.RuneSelf:
			return hash(strings.ReplaceAll(Fold(word), "_", ""))
		case c >= 'A' && c <= 'Z':
			h = (h ^ uint64(c|0x20)) * fnvPrime
		case c != '_':
			h = (h ^ uint64(c)) * fnvPrime
		}
	}
	return h
}

func endOfWord(text string, i int) int {
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		inWord := r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.In(r, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
		if !inWord || unspaced(r) {
			break
		}
		i += size
	}
	return i
}

func (t *Tokenizer) appendWord(tokens []Token, word string, h uint64, start int32) []Token {
	end := start + int32(len(word))
	slot := t.slot(h)
	parts, whole := slot.parts[:slot.count], slot.whole
	if slot.hash != h {
		parts, whole = t.analyse(word)
		if len(parts) <= len(slot.parts) {
			slot.hash, slot.whole, slot.count = h, whole, uint8(copy(slot.parts[:], parts))
		}
	}
	for _, term := range parts {
		tokens = append(tokens, Token{term, start, end, false})
	}
	if whole != 0 {
		tokens = append(tokens, Token{whole, start, end, len(parts) > 0})
	}
	return tokens
}

func (t *Tokenizer) slot(h uint64) *cached { return &t.cache[(h^h>>32)&uint64(len(t.cache)-1)] }
