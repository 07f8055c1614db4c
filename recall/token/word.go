package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gander/recall/token/porter"
)

const (
	// longestWord is what counts of a word: all of a SHA-256.
	longestWord = 64
	// shortHash is how much of a commit hash git shows.
	shortHash = 7
)

// analyse gives the terms of a word's parts, and of the whole if it has several.
func (t *Tokenizer) analyse(start, end int) (parts []Term, whole Term) {
	end = min(end, start+longestWord)
	word := t.text[start:end]
	t.terms = t.terms[:0]
	if isHex(word) {
		if len(word) > shortHash {
			whole = stemmed(t.fold(word))
		}
		return append(t.terms, stemmed(t.fold(word[:shortHash]))), whole
	}
	if isEncoded(word) {
		return append(t.terms, stemmed(t.fold(word))), 0
	}
	count := 0
	for rest := word; rest != ""; {
		at := end - len(rest)
		var part string
		if part, rest = nextPart(rest); part == "" {
			continue
		}
		count++
		if term := t.part(at, at+len(part)); term != 0 {
			t.terms = append(t.terms, term)
		}
	}
	if count > 1 {
		whole = stemmed(t.fold(word))
	}
	return t.terms, whole
}

// fold is good until the next fold.
func (t *Tokenizer) fold(word string) []byte {
	t.folded = appendFolded(t.folded[:0], word)
	return t.folded
}

// part is the term of one part, or 0 if it is too common to index.
func (t *Tokenizer) part(start, end int) Term {
	key := t.key(start, end)
	slot := &t.parts[key&uint64(len(t.parts)-1)]
	if slot.key != key {
		*slot = cachedPart{key: key}
		folded := t.fold(t.text[start:end])
		if stem, ok := stemByScript(t.text[start:end]); ok {
			slot.term = hash(t.fold(stem))
		} else if letter := len(folded) == 1 && folded[0] > '9'; !letter && !stopWords[string(folded)] {
			slot.term = stemmed(folded)
		}
	}
	return slot.term
}

// stemmed overwrites folded.
func stemmed(folded []byte) Term {
	if len(folded) <= longestIrregular {
		if base, ok := irregular[string(folded)]; ok {
			folded = append(folded[:0], base...)
		}
	}
	return hash(porter.Stem(folded))
}

func isHex(word string) bool {
	digits := 0
	for i := range len(word) {
		if c := word[i]; c >= '0' && c <= '9' {
			digits++
		} else if c < 'a' || c > 'f' {
			return false
		}
	}
	return len(word) >= shortHash && digits > 0 && digits < len(word)
}

// isEncoded reports whether a word is base64 or the like, whose parts would be many and
// mean nothing. Its case changes at random, and it has fewer vowels than any language.
func isEncoded(word string) bool {
	const shortest = 12
	if len(word) < shortest {
		return false
	}
	var upper, lower, vowels, changes int
	for i := range len(word) {
		switch c := word[i]; {
		case c >= 'a' && c <= 'z':
			lower++
		case c >= 'A' && c <= 'Z':
			upper++
		case c >= utf8.RuneSelf:
			return false
		}
		if strings.IndexByte("aeiouAEIOU", word[i]) >= 0 {
			vowels++
		}
		if i > 0 && word[i]>>5 != word[i-1]>>5 { // between digits, capitals and small letters
			changes++
		}
	}
	return 2*upper > lower && 3*lower > upper && 4*vowels <= len(word) && 2*changes >= len(word) && 8*strings.Count(word, "_") < len(word)
}

// nextPart splits at an underscore, at a change of case (parse|HTTP|Header,
// but not URL|s), and before a number that ends a name (sha|256, but not s3).
func nextPart(word string) (part, rest string) {
	var previous rune
	for i, r := range word {
		if r >= 'a' && r <= 'z' {
			previous = r
			continue
		}
		if r == '_' {
			return word[:i], word[i+1:]
		}
		switch after := word[min(len(word), i+utf8.RuneLen(r)):]; {
		case i == 0:
		case unicode.IsUpper(r):
			next, _ := utf8.DecodeRuneInString(after)
			if unicode.IsLower(previous) || unicode.IsLower(next) && after != "s" {
				return word[:i], word[i:]
			}
		case unicode.IsDigit(r) && i >= 3 && unicode.IsLetter(previous):
			if tail := strings.TrimLeft(after, "0123456789"); tail == "" || tail[0] == '_' {
				return word[:i], word[i:]
			}
		}
		previous = r
	}
	return word, ""
}

// appendLetter adds a lone letter only where it is a name: C++, C#, F#, or a
// capital C or R.
func appendLetter(tokens []Token, text string, s span) []Token {
	letter, rest := text[s.start], text[s.end:]
	for _, mark := range [...]string{"++", "#"} {
		if strings.HasPrefix(rest, mark) && strings.IndexByte("cfgq", letter|' ') >= 0 {
			return append(tokens, Token{hash(string(rune(letter|' ')) + mark), s.start, s.end + int32(len(mark)), false})
		}
	}
	if (letter == 'C' || letter == 'R') && !strings.HasPrefix(rest, ":") && (s.start == 0 || text[s.start-1] != '-') { // not a drive or a flag
		return append(tokens, Token{hash(text[s.start:s.end]), s.start, s.end, false})
	}
	return tokens
}
