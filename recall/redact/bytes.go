package redact

import (
	"strings"
	"unicode/utf8"
)

// A class is a set of bytes.
type class [256]bool

func classOf(members string) *class {
	var c class
	for i := range len(members) {
		c[members[i]] = true
	}
	return &c
}

const (
	digitBytes  = "0123456789"
	letterBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alnumBytes  = digitBytes + letterBytes
)

var (
	digits       = classOf(digitBytes)
	letters      = classOf(letterBytes)
	lowerLetters = classOf(letterBytes[:26])
	alnums       = classOf(alnumBytes)
	identifiers  = classOf(alnumBytes + "_")
	nameBytes    = classOf(alnumBytes + "_-")
	blanks       = classOf(" \t")
	spaces       = classOf(" \t\r\n")
	quotes       = classOf("\"'`")
	backslashes  = classOf(`\`)
)

// skip returns the end of the run of members that starts at at.
func (c *class) skip(text string, at int) int {
	for at < len(text) && c[text[at]] {
		at++
	}
	return at
}

// skipBack returns the start of the run of members that ends at at, going back
// no more than most bytes.
func (c *class) skipBack(text string, at, most int) int {
	for first := max(0, at-most); at > first && c[text[at-1]]; {
		at--
	}
	return at
}

func (c *class) all(text string) bool { return c.skip(text, 0) == len(text) }

func (c *class) any(text string) bool {
	for i := range len(text) {
		if c[text[i]] {
			return true
		}
	}
	return false
}

// byteAt is text[at], and a line's end outside the text.
func byteAt(text string, at int) byte {
	if uint(at) < uint(len(text)) {
		return text[at]
	}
	return '\n'
}

// upTo cuts text short at end, to bound what is read.
func upTo(text string, end int) string { return text[:min(len(text), end)] }

// lineStart returns the start of at's line, or the place most bytes back.
func lineStart(text string, at, most int) int {
	from := max(0, at-most)
	return from + strings.LastIndexByte(text[from:at], '\n') + 1
}

// lineEnd returns the place of the newline that ends at's line, or the text's end.
func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(text)
}

// isSpelledSpace reports whether \n, \r or \t is spelled out at at, as in JSON.
func isSpelledSpace(text string, at int) bool {
	next := byteAt(text, at+1)
	return byteAt(text, at) == '\\' && (next == 'n' || next == 'r' || next == 't')
}

func startsWord(text string, at int) bool {
	return !alnums[byteAt(text, at-1)] || isSpelledSpace(text, at-2)
}

func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

func isASCII(c byte) bool { return c < utf8.RuneSelf }

func lower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}

// hasFolded reports whether text starts with prefix, whose ASCII is in lower case.
func hasFolded(text, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if lower(text[i]) != prefix[i] {
			return false
		}
	}
	return true
}
