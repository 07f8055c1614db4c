package redact

import (
	"strings"
	"unicode/utf8"
)

// quote tells an opening quote from one that closes the string the name is in.
func (w *walk) quote(start int, closing string) outcome {
	if strings.HasPrefix(w.text[w.at:], "```") {
		w.at = letters.skip(w.text, w.at+len("```"))
		w.lines--
		return goOn
	}
	if closing == "'" && byteAt(w.text, w.at-1) == '&' { // a lifetime in Rust
		w.at = start
		return goOn
	}
	if w.closes(start) {
		w.at = start
		if w.signed && w.link >= assigned && w.last != valueField { // "password: " + p
			w.link = near
		}
		return goOn
	}
	v := quotedValue(w.text, start, closing)
	if !w.isEarlierInTuple(v) && w.accepts(v) {
		if v.after == len(w.text) { // it runs on past the walk's reach
			v = quotedValue(w.scan.text, start, closing)
		}
		return w.found(v)
	}
	if strings.HasPrefix(v.in(w.text), Mask) {
		return found
	}
	if w.link == strict {
		return ended
	}
	return w.pass(v.span, v.after)
}

// isEarlierInTuple is true of "bob" in: user, password = "bob", "x".
func (w *walk) isEarlierInTuple(v value) bool {
	return strings.HasSuffix(w.text[:w.name.start], ", ") && strings.HasPrefix(w.text[w.name.end:], " = ") &&
		strings.HasPrefix(w.text[v.after:], ", "+v.quote) && w.words == 0
}

var afterClosingQuote = classOf(" \t\r\n,;:)]}+.>/")

func (w *walk) closes(after int) bool {
	const farthest = 200
	switch {
	case w.text[w.at] == '<' || !isASCII(w.text[w.at]): // these only open
		return false
	case w.at == w.name.end, w.text[w.at] != '%' && alnums[w.text[w.at-1]] && !isStringPrefix(w.text, w.at-1):
		return true
	}
	mark := w.text[after-1 : after]
	return afterClosingQuote[byteAt(w.text, after)] && strings.Count(w.text[lineStart(w.text, w.at, farthest):w.at], mark)%2 == 1
}

// isStringPrefix is true at the letter of b"…" or N'…'.
func isStringPrefix(text string, at int) bool {
	return strings.IndexByte("bruflne", lower(byteAt(text, at))) >= 0 && !alnums[byteAt(text, at-1)]
}

// bare tries the unquoted text at hand as the value, and else passes its first word.
func (w *walk) bare() outcome {
	if quotes[byteAt(w.text, w.at+1)] && isStringPrefix(w.text, w.at) {
		w.at++
		return goOn
	}
	v := bareValue(w.text, w.at)
	if w.accepts(v) {
		if v.end-v.start > reach { // it may run on past the walk's reach
			v = bareValue(w.scan.text, w.at)
		}
		return w.found(v)
	}
	if v.end-v.start > reach { // reading it again from each of its words would cost too much
		return ended
	}
	if w.link == strict {
		if !isCode(v.in(w.text)) {
			return ended
		}
		w.link = assigned
	}
	// A path or a selector is passed whole, up to any bracket.
	end := nameBytes.skip(w.text, w.at)
	if c := byteAt(w.text, end); end < v.end && (c == '/' || c == '.' || c == '@' || !isASCII(c)) || end == w.at {
		end = max(v.end, w.at+1)
		if i := strings.IndexAny(w.text[w.at:end], "([{="); i > 0 {
			end = w.at + i
		}
	}
	return w.pass(span{w.at, end}, end)
}

// pass steps over a word that is not the value.
func (w *walk) pass(word span, after int) outcome {
	r := roles.of(word.in(w.text))
	switch {
	case r == otherThing && byteAt(w.text, after) == '(': // a method, as in .type("x")
		r = 0
	case word.end-word.start == 1 && digits[w.text[word.start]]: // Key 1: X
		r = filler
	}
	if r == 0 && word.end-word.start > 2 && strings.EqualFold(lastWord(w.text, word.end), "id") {
		r = otherThing
	}
	if w.apart && r != valueField && r != otherThing && !declarations.of(word.in(w.text)) && w.last != otherThing && !w.inString(word) {
		return ended
	}
	switch {
	case r == verb && !w.signed:
		w.link = stated
		if w.words > 0 && w.last != verb && w.last != filler || w.owned {
			w.link = beside
		}
	case r == filler && !w.signed:
	case w.signed && w.link >= beside && schemes.of(word.in(w.text)) && strings.Contains(strings.ToLower(w.name.in(w.text)), "auth"):
		w.link = assigned
		w.name.kind = max(w.name.kind, credential)
		r = scheme
	case r == valueField && !w.signed && w.words == 0:
	default:
		w.owned = w.owned || r == preposition && !w.signed
		w.link = near
	}
	w.at, w.last, w.lastWord = after, r, word
	w.words++
	return goOn
}

var (
	schemes = wordsOf("bearer basic token apikey")
	// declarations stand between a name and its value field.
	declarations = wordsOf("sensitive true description securestring")
)

func (w *walk) inString(word span) bool { return quotes[byteAt(w.text, word.start-1)] && w.signed }

// foreign steps over text that is not ASCII.
func (w *walk) foreign() outcome {
	r, size := utf8.DecodeRuneInString(w.text[w.at:])
	switch {
	case isSpacedLetter(r):
		return w.bare()
	case r == '：' || r == '＝':
		return w.sign(size, assigned)
	case r == '→' || r == '—' || r == '–' || r == '│' || r == '⇒':
		if w.words == 0 && !w.apart {
			w.link = stated
		}
	case r == '。':
		return ended
	case r == '，' || r == '、':
		w.link, w.listed = near, true
	case roles.of(w.text[w.at:w.at+size]) == verb:
		w.link = stated
	case r != '\u00a0' && r != '\u3000' && r != '】':
		w.loosen(beside)
		w.owned = true
	}
	w.at += size
	return goOn
}
