package redact

import "strings"

var (
	// namers join a value to the name that follows it: X is the password.
	namers = wordsOf("is as was ist als est comme es como")
	// wordBytes make up the text between spaces and quotes.
	wordBytes = classOf(alnumBytes + "!#$%&()*+,-./:;<=>?@[\\]^_{|}~")
	wordGaps  = classOf(" \t\"'`")
)

// valueBefore masks a value that its name follows, in a sentence or a comment.
func (s *scan) valueBefore(n name) {
	const farthest, widestGap, mostBetween = 80, 8, 5
	if before := byteAt(s.text, n.start-1); !n.plain || !wordGaps[before] && before != '(' {
		return
	}
	if _, isOdd := glance(s.text[:n.start], lineStart(s.text, n.start, farthest), false); !isOdd {
		return
	}
	at, least := n.start, generated
	switch n.kind {
	case token:
		least = never
	case password:
		least = chosen
	}
	for range mostBetween + 1 {
		end := wordGaps.skipBack(s.text, at, widestGap)
		at = wordBytes.skipBack(s.text, end, farthest)
		switch word := s.text[at:end]; {
		case word == "" || word == Mask || end < n.start && s.text[end-1] == '.':
			return
		case namers.of(word):
			if least = generated; n.kind == password {
				least = mixed
			}
		case least < never && looksLikeALoneSecret(trimmed(word), least) && !s.followsOtherThing(at):
			s.add(span{at, at + len(trimmed(word))})
			return
		case least == mixed:
			least = chosen
		}
	}
}

// looksLikeALoneSecret is stricter than lookOf, for a word with no sign before it.
func looksLikeALoneSecret(word string, least look) bool {
	if len(word) < shortest[password][beside] || isHash(word) || isCode(word) || !letters.any(word) || strings.ContainsAny(strings.TrimRight(word, "="), `=:<>\`) {
		return false
	}
	const mostSeparators = 1 // the names of pods and of files have more
	l := lookOf(word)
	switch {
	case l == generated && len(word) >= shortest[token][near]:
		return strings.Count(word, "-")+strings.Count(word, "/") <= mostSeparators && !isHash(word[strings.LastIndexAny(word, "-/_")+1:])
	case l < least || least == generated || separators.any(word):
		return false
	}
	return passwordSymbols.any(word) && digits.any(word) && letters[word[0]] || least == mixed && !isIdentifier(word)
}

// followsOtherThing reports whether the word before at says that what follows is no secret.
func (s *scan) followsOtherThing(at int) bool {
	const widestGap = 4
	return roles.of(lastWord(s.text, fieldMarks.skipBack(s.text, at, widestGap))) == otherThing
}

// valueNearby is the last resort, for syntax that the walk does not know: it masks
// the first word that is plainly generated, on the name's line or the next.
func (s *scan) valueNearby(n name) bool {
	const farthest = 100
	text := upTo(s.text, n.end+farthest+longestValue)
	end := lineEnd(text, n.end)
	if n.kind == password {
		end = lineEnd(text, min(len(text), end+1))
	}
	for at := max(n.end, s.nearbyDone); at < min(end, n.end+farthest); at++ {
		odd, isOdd := glance(upTo(text, n.end+farthest), at, false)
		if at = odd; !isOdd {
			continue
		}
		word := span{wordBytes.skipBack(text, odd, odd-n.end), wordBytes.skip(text, odd)}
		if strings.Contains(text[n.end:word.end], Mask) { // the name has had its value
			return true
		}
		at, s.nearbyDone = word.end, word.end
		if v := unwrapped(text, word); !s.followsOtherThing(word.start) && looksLikeALoneSecret(v.in(text), generated) {
			s.add(v)
			return true
		}
	}
	return false
}

var openingBrackets = classOf("([{")

// unwrapped returns a word without the brackets and punctuation around it.
func unwrapped(text string, word span) span {
	return bareValue(text[:word.end], openingBrackets.skip(text[:word.end], word.start)).span
}
