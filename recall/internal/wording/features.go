package wording

import (
	"iter"
	"strings"
	"unicode"

	"gander/recall/token"
)

// What stands for the start and end of a message, and for any name or number in it.
const start, end, name, number = "^", "$", "<name>", "<number>"

// features yields each word, its stem, its kind, and the pairs of words and of kinds. What is
// yielded lasts only until the next.
func features(message string) iter.Seq[[]byte] {
	const stem = 5 // letters
	return func(yield func([]byte) bool) {
		var buffer []byte
		give := func(first, joint, second string) bool {
			buffer = append(append(append(buffer[:0], first...), joint...), second...)
			return yield(buffer)
		}
		previous, previousKind := start, start
		for word := range words(message) {
			kind, opening := kindOf(word), firstLetters(word, stem)
			if !give(word, "", "") || !give(previous, " ", word) ||
				kind != word && !give(kind, "", "") ||
				kind != word && opening != word && !give(opening, "*", "") ||
				(kind != word || previousKind != previous) && !give(previousKind, " ", kind) {
				return
			}
			previous, previousKind = word, kind
		}
		give(previous, " ", end)
	}
}

func firstLetters(word string, n int) string {
	for at := range word {
		if n--; n < 0 {
			return word[:at]
		}
	}
	return word
}

// kindOf keeps of a word what shows the grammar of a sentence: all of a small one, and the ending of any other.
func kindOf(word string) string {
	const small = 3
	if len(word) <= small || word == name || word == number || token.IsStopWord(word) {
		return word
	}
	for _, ending := range []string{"-ing", "-ed", "-ly", "-ss", "-s"} {
		if strings.HasSuffix(word, ending[1:]) {
			return ending
		}
	}
	return "-"
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// words yields a message's words in lower case, and its punctuation. In Chinese and Japanese
// each character is one.
func words(message string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsSeq(message) {
			word := strings.TrimRight(field, `,.;:?!"`)
			mark := strings.TrimLeft(field[len(word):], `"`)
			if word = strings.TrimLeft(word, `"`); strings.ContainsFunc(word, isUnspaced) {
				for character := range strings.SplitSeq(word, "") {
					if len(character) > 1 && !yield(character) {
						return
					}
				}
			} else if word != "" && !yield(plain(word)) {
				return
			}
			if mark != "" && !yield(mark[:1]) {
				return
			}
		}
	}
}

func isUnspaced(r rune) bool { return r >= 'ぁ' && r <= '鿿' }

func plain(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	var previous rune
	for _, r := range word {
		switch {
		case unicode.IsDigit(r):
			return number
		case strings.ContainsRune("@`./(_=", r), unicode.IsLower(previous) && unicode.IsUpper(r):
			return name
		}
		previous = r
	}
	return strings.ToLower(apostrophes.Replace(word))
}
