package redact

import "strings"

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
	inCode       bool // a bracket of code has been opened: what has no quotes is no value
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
	w := s.walkFrom(n)
	return w.run()
}

func (s *scan) walkFrom(n name) walk {
	return walk{scan: s, name: n, text: upTo(s.text, n.end+reach+longestValue), at: n.end, link: beside}
}

// run walks until it finds the value, and reports whether it did.
func (w *walk) run() bool {
	for end := min(len(w.text), w.at+reach); w.at < end && w.words <= w.mostWords() && w.skipDullText(); {
		if result := w.step(); result != goOn {
			return result == found
		}
	}
	return false
}

// skipDullText saves walking word by word through a line with nothing in it that a
// loose link would take. It reports whether there is any point in going on.
func (w *walk) skipDullText() bool {
	if w.link > near || w.at < w.glanced || w.apart || w.lines > 0 {
		return true
	}
	end, isOdd := glance(w.text, w.at, w.name.kind >= credential)
	if w.glanced = end + 1; isOdd || leavesOpen(w.text, end) {
		return true
	}
	w.at = end
	return w.words == 0 && end < len(w.text) && w.text[end] == '\n'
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
	isHeading := w.words == 0 && w.name.plain && w.name.kind >= credential
	open := w.link >= stated || w.link == beside && (w.signed || isHeading || !w.listed && w.words > 0)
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

func (w *walk) found(v value) outcome {
	w.add(v.span)
	w.nameDone = max(w.nameDone, v.end)
	return found
}
