package redact

import "strings"

var (
	// namers join a value to the name that follows it: X is the password.
	namers = wordsOf("is as was for ist als est comme es como")
	// wordBytes make up the text between spaces and quotes.
	wordBytes = func() *class {
		var c class
		for b := range byte(0x7f) {
			c[b] = b > ' ' && !quotes[b]
		}
		return &c
	}()
	wordGaps = classOf(" \t\"'`")
)

// valueBefore masks a value that its name follows: in a sentence, before a
// comment, or in a field called value.
func (s *scan) valueBefore(n name) {
	const farthest, mostBetween, longestBetween = 8, 3, 12
	at, least := n.start, never
	if !wordGaps[byteAt(s.text, at-1)] {
		return
	}
	for range mostBetween + 1 {
		end := wordGaps.skipBack(s.text, at, farthest)
		at = wordBytes.skipBack(s.text, end, longestValue)
		word := s.text[at:end]
		switch {
		case word == "" || least == never && len(word) > longestBetween:
			return
		case namers.of(word):
			least = min(least, generated)
			if n.kind == password && word != "for" {
				least = mixed
			}
			continue
		case word == "//" || word == "#" || word == "--" || word == "<-" || word == "name=" || word == "key=":
			least = generated
			continue
		case least == never || word == ";" || word == ",":
			continue
		}
		v := bareValue(upTo(s.text, end), at)
		if text := v.in(s.text); len(text) >= shortest[n.kind][beside] && !isPlainWord(text) && !isHash(text) && !isCode(text) &&
			!strings.ContainsAny(text, "=:/") && letters.any(text) && lookOf(text) >= least && (!isIdentifier(text) && !separators.any(text) || lookOf(text) == generated) {
			s.add(v.span)
		}
		return
	}
}
