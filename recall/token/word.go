package token

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// shortHash is how much of a commit hash git shows.
const shortHash = 7

// analyse gives the terms of a word's parts, and of the whole if it has several.
func (t *Tokenizer) analyse(word string) (parts []Term, whole Term) {
	word = word[:min(len(word), longestWord)]
	t.parts = t.parts[:0]
	if isHex(word) {
		return append(t.parts, stemmed(Fold(word[:shortHash]))), longHex(word)
	}
	count := 0
	for rest := word; rest != ""; {
		var part string
		if part, rest = nextPart(rest); part == "" {
			continue
		}
		count++
		if term := t.part(part); term != 0 {
			t.parts = append(t.parts, term)
		}
	}
	if count > 1 {
		whole = stemmed(Fold(strings.ReplaceAll(word, "_", "")))
	}
	return t.parts, whole
}

func longHex(word string) Term {
	if len(word) == shortHash {
		return 0
	}
	return stemmed(Fold(word))
}

// part is the term of one part, or 0 if it is too common to index.
func (t *Tokenizer) part(word string) Term {
	h := foldedHash(word)
	slot := &t.stems[(h^h>>32)&uint64(len(t.stems)-1)]
	if slot.hash != h {
		*slot, word = cachedPart{hash: h}, Fold(word)
		if single := len(word) == 1 && word[0] > '9'; !single && !stopWords[word] {
			slot.term = stemmed(word)
		}
	}
	return slot.term
}

func stemmed(word string) Term {
	if base, ok := irregular[word]; ok {
		word = base
	}
	if len(word) > 3 && hasEnding(word) {
		env := snowballstem.NewEnv(word)
		english.Stem(env)
		word = env.Current()
	}
	return mix(hash(word))
}

// hasEnding spares the stemmer the words that it would leave alone.
func hasEnding(word string) bool {
	switch last := word[len(word)-2:]; last {
	case "ed", "ng", "al", "er", "or", "ic", "nt", "on", "sm", "ul", "ll", "li", "ci", "ti":
		return true
	default:
		return last[1] == 's' || last[1] == 'e' || last[1] == 'y'
	}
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

// nextPart splits at an underscore, at a change of case (parse|HTTP|Header,
// but not URL|s), and before a number that ends a name (sha|256, but not s3).
func nextPart(word string) (part, rest string) {
	var previous rune
	for i, r := range word {
		if r == '_' {
			return word[:i], word[i+1:]
		}
		switch after := word[min(len(word), i+utf8.RuneLen(r)):]; {
		case i == 0, r >= 'a' && r <= 'z':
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

// Fold lowers case, and drops accents and compatibility forms.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(letterFolds.Replace(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // combining accents
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))))
}

// letterFolds covers the letters that Unicode does not decompose.
var letterFolds = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "ı", "i", "ς", "σ")

// unspaced reports whether r is of a script whose words are not set apart, or,
// as in Korean, carry their particles with them.
func unspaced(r rune) bool {
	const thai = 0xe00
	return r >= thai && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai) ||
		r == 'ー' || r == 'ｰ' || r == 'ﾞ' || r == 'ﾟ' || r == '\u3099' || r == '\u309a')
}

// appendUnspaced takes the run of unspaced text at start, or else one rune.
func appendUnspaced(tokens []Token, text string, start int) ([]Token, int) {
	end := start
	for _, r := range text[start:] {
		if !unspaced(r) {
			break
		}
		end += utf8.RuneLen(r)
	}
	if end == start {
		_, size := utf8.DecodeRuneInString(text[start:])
		return tokens, start + size
	}
	var previous Token
	var previousChar string
	for at := start; at < end; {
		size := max(1, norm.NFKC.NextBoundaryInString(text[at:end], true))
		char := norm.NFKC.String(text[at : at+size])
		current := Token{mix(hash(char)), int32(at), int32(at + size), size < end-start}
		// Pairs of hiragana are mostly grammar.
		if previousChar != "" {
			tokens = append(tokens, Token{mix(hash(previousChar + char)), previous.Start, current.End, is(previousChar, unicode.Hiragana) && is(char, unicode.Hiragana)})
		}
		if !current.Extra || is(char, unicode.Han) { // one ideograph can be a word
			tokens = append(tokens, current)
		}
		previous, previousChar, at = current, char, at+size
	}
	return tokens, end
}

func is(char string, script *unicode.RangeTable) bool {
	r, _ := utf8.DecodeRuneInString(char)
	return unicode.Is(script, r)
}
