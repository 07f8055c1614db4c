package token

import (
	"strings"
)

// Tokenizer splits text. It is not safe for concurrent use.
type Tokenizer struct {
	// Words and their parts are cached apart. There are many more words, which
	// would push out the parts.
	words []cachedWord
	parts []cachedPart
	// touched keeps the compiler from dropping the reads that warm words.
	touched uint64

	// The text being split, and a copy that can be read past its end.
	text   string
	padded []byte

	// Buffers.
	edges  []int32
	spans  []span
	terms  []Term
	folded []byte
}

// span is a word, or a run of unspaced text.
type span struct {
	start, end int32
	key        uint64 // 0 if unspaced
}

// New returns a Tokenizer that remembers 1<<cacheBits words, because analysing
// one costs ten times as much as looking it up.
func New(cacheBits int) *Tokenizer {
	const partBits = 14 // more would not stay in the processor's cache
	return &Tokenizer{words: make([]cachedWord, 1<<cacheBits), parts: make([]cachedPart, 1<<min(cacheBits, partBits))}
}

// Append adds the tokens of text to tokens. Joined pairs are left out unless
// asked for: in bulk output they would be a third of the index.
func (t *Tokenizer) Append(tokens []Token, text string, pairs bool) []Token {
	t.split(text)
	t.warm()
	previous, words := span{end: -2}, t.words
	for _, s := range t.spans {
		if s.key == 0 {
			tokens = appendUnspaced(tokens, text, int(s.start), int(s.end))
			continue
		}
		if s.end-s.start == 1 && text[s.start] > '9' {
			tokens = appendLetter(tokens, text, s)
		} else if w := &words[s.key&uint64(len(words)-1)]; w.key == s.key && w.whole == 0 {
			// Most words are one part or none. Adding first needs no branch on which.
			tokens = append(tokens, Token{w.parts[0], s.start, s.end, false})[:len(tokens)+w.count]
		} else {
			tokens = t.appendWord(tokens, w, s)
		}
		if pairs && s.start == previous.end+1 && joins(text[previous.end]) {
			joined := strings.ReplaceAll(text[previous.start:s.end], `\`, "/")
			tokens = append(tokens, Token{hash(t.fold(joined)), previous.start, s.end, true})
		}
		previous = s
	}
	return tokens
}

func joins(c byte) bool { return c == '.' || c == '/' || c == '-' || c == ':' || c == '\\' }

func (t *Tokenizer) appendWord(tokens []Token, w *cachedWord, s span) []Token {
	parts, whole := w.parts[:w.count], w.whole
	if w.key != s.key {
		parts, whole = t.analyse(int(s.start), int(s.end))
		if len(parts) <= len(w.parts) {
			w.key, w.whole, w.count = s.key, whole, copy(w.parts[:], parts)
		}
	}
	for _, term := range parts {
		tokens = append(tokens, Token{term, s.start, s.end, false})
	}
	if whole != 0 {
		tokens = append(tokens, Token{whole, s.start, s.end, len(parts) > 0})
	}
	return tokens
}
