package redact

import (
	"strings"
	"unicode/utf8"
)

// A link is how firmly a value is tied to a name.
type link uint8

const (
	near     link = iota // the token they sent, X, works
	beside               // password X
	stated               // the password is X
	assigned             // password: X
	strict               // PASSWORD=X
)

// A role is what a word does between a name and its value.
type role uint8

const (
	_           role = iota
	verb             // is, set to: leads to the value
	filler           // has been, now: changes nothing
	preposition      // for bob: says whose secret it is
	valueField       // value: holds the value of a name given apart
	otherThing       // commit X: what follows is not the secret
)

var roles = lexiconOf(map[role]string{
	verb: `is was be to as are becomes ist lautet est es é è är er jest je это 是 为 為 は 는 은`,
	filler: `has have been now set changed reset updated will should would still just currently actually always simply probably
		the a an my our your new its s here below follows following`,
	preposition: `for of on in at from with für von pour de du para del do da per di voor dla для от к на`,
	valueField:  `value val default defaultvalue content string stringvalue parametervalue secretstring data`,
	otherThing: `commit sha hash id uuid request trace revision rev version branch tag file function func method class type test pod container job run
		session fingerprint checksum digest named called name user username host`,
})

// A walk goes from a name towards its value, and keeps track of how firmly the
// next thing is tied to the name.
type walk struct {
	*scan
	name name
	text string // cut short at the walk's reach
	at   int
	link link

	words, lines int
	glanced      int  // nothing before this place needs another glance
	signed       bool // a sign such as = has been passed
	listed       bool // a comma has: what follows may be another field
	owned        bool // a preposition has: the words since are the secret's owner
	apart        bool // only a field called value can be the name's now
	call         bool // the name is a function's, or its first argument
	last         role
	lastWord     span
}

// How far a walk goes.
const (
	reach     = 160
	mostWords = 9
	mostLines = 3
)

// valueAfter masks the value that follows a name, and reports whether it has one.
func (s *scan) valueAfter(n name) bool {
	if !worthAWalk(s.text, n) {
		return false
	}
	w := walk{scan: s, name: n, text: upTo(s.text, n.end+reach+longestValue), at: n.end, link: beside}
	for w.at < min(len(w.text), n.end+reach) && w.words <= w.mostWords() {
		if w.link == near && w.at >= w.glanced && !w.apart && w.lines == 0 {
			end, isOdd := glance(w.text, w.at, n.kind >= credential)
			if w.glanced = end + 1; !isOdd && !leavesOpen(w.text, end) {
				if w.at = end; w.words > 0 || byteAt(w.text, end) != '\n' || end == len(w.text) {
					return false
				}
			}
		}
		switch w.step() {
		case found:
			return true
		case ended:
			return false
		}
	}
	return false
}

type outcome uint8

const (
	goOn outcome = iota
	found
	ended
)

func (w *walk) mostWords() int {
	if w.name.kind == hint {
		return 3
	}
	return mostWords
}

func (w *walk) step() outcome {
	rest := w.text[w.at:]
	if start, closing := quoteAt(w.text, w.at); closing != "" {
		return w.quote(start, closing)
	}
	switch c := rest[0]; {
	case c == ' ' || c == '\t' || c == '\r':
		w.at++
		return goOn
	case c == '\n':
		return w.newLine(1)
	case isSpelledSpace(rest, 0):
		if rest[1] == 'n' {
			return w.newLine(2)
		}
		w.at += 2
		return goOn
	case strings.HasPrefix(rest, Mask):
		return found
	case w.link == strict:
		return w.bare()
	case !isASCII(c):
		return w.foreign()
	case alnums[c]:
		return w.bare()
	}
	return w.mark()
}

// loosen makes the link no firmer than l.
func (w *walk) loosen(l link) { w.link = min(w.link, l) }

// newLine goes on to the next line only if this one left its value open, or if
// the next is a field called value.
func (w *walk) newLine(length int) outcome {
	if w.lines++; w.lines > mostLines || w.link == strict || w.name.kind == hint {
		return ended
	}
	const deepestIndent = 64
	open := w.link >= stated || w.link == beside && (w.signed || !w.listed && (w.words > 0 || w.name.plain && w.name.kind == password))
	w.apart = w.apart || !open
	w.at = margins.skip(upTo(w.text, w.at+deepestIndent), w.at+length)
	if end := digits.skip(w.text, w.at); end > w.at && (byteAt(w.text, end) == '\t' || strings.HasPrefix(w.text[end:], "→")) {
		w.at = end
	}
	w.loosen(beside)
	w.listed = true
	return goOn
}

// margins are indents, and the marks of diffs, lists and quotations.
var margins = classOf(" \t+->")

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
	if w.accepts(v) {
		if v.after == len(w.text) {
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

var afterClosingQuote = classOf(" \t\r\n,;:)]}+.>/")

func (w *walk) closes(after int) bool {
	const farthest = 200
	if before := byteAt(w.text, w.at-1); w.text[w.at] == '<' {
		return false
	} else if alnums[before] && !w.afterStringPrefix() || w.at == w.name.end {
		return true
	}
	mark := w.text[after-1 : after]
	return afterClosingQuote[byteAt(w.text, after)] && strings.Count(w.text[lineStart(w.text, w.at, farthest):w.at], mark)%2 == 1
}

// afterStringPrefix is true at the quote of b"…" or N'…'.
func (w *walk) afterStringPrefix() bool {
	return strings.IndexByte("bruflne", lower(byteAt(w.text, w.at-1))) >= 0 && !alnums[byteAt(w.text, w.at-2)]
}

func (w *walk) found(v value) outcome {
	w.add(v.span)
	w.nameDone = max(w.nameDone, v.end)
	return found
}

// bare tries the unquoted text at hand as the value, and else passes its first word.
func (w *walk) bare() outcome {
	if quotes[byteAt(w.text, w.at+1)] && strings.IndexByte("bruflne", lower(w.text[w.at])) >= 0 && alnums[byteAt(w.text, w.at+2)] && !alnums[byteAt(w.text, w.at-1)] {
		w.at++
		return goOn
	}
	if end := letters.skip(w.text, w.at); byteAt(w.text, end) == ' ' && isPlainWord(w.text[w.at:end]) && end > w.at && w.words > 0 && w.link < assigned {
		return w.pass(span{w.at, end}, end)
	}
	v := bareValue(w.text, w.at)
	if w.accepts(v) {
		if v.end >= len(w.text)-1 {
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

const scheme = otherThing + 1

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
