// Package jsonscan reads JSON in one pass, taking only what is asked for.
//
// Nearly all of goose's history is long strings, half of them repeats that are
// skipped. General decoders look at each of their bytes, and this one jumps to
// the next quote or escape. It checks no more than it must to find its way, and
// a value of the wrong type is skipped, not refused.
package jsonscan

import (
	"bytes"
	"errors"
	"strconv"
)

// maxDepth bounds the nesting of values that are visited. Those that are
// skipped have no limit.
const maxDepth = 128

var errSyntax = errors.New("not JSON")

// Kind is the type of a value.
type Kind uint8

// Invalid is anything that cannot start a value.
const (
	Invalid Kind = iota
	String
	Number
	Bool
	Null
	Array
	Object
)

// Scanner reads one document. Each method but Next consumes one value. The
// zero Scanner is empty.
type Scanner struct {
	data   []byte
	at     int
	depth  int
	buffer []byte
}

// New returns a Scanner of data.
func New(data []byte) *Scanner { return &Scanner{data: data} }

// Reset starts on another document, keeping the buffer.
func (s *Scanner) Reset(data []byte) { *s = Scanner{data: data, buffer: s.buffer} }

// peek returns the next byte that is not white space, or 0 at the end.
func (s *Scanner) peek() byte {
	for ; s.at < len(s.data); s.at++ {
		if c := s.data[s.at]; c > ' ' {
			return c
		}
	}
	return 0
}

func (s *Scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// Next is the kind of the next value.
func (s *Scanner) Next() Kind {
	switch c := s.peek(); {
	case c == '"':
		return String
	case c == '{':
		return Object
	case c == '[':
		return Array
	case c == 't', c == 'f':
		return Bool
	case c == 'n':
		return Null
	case c == '-', c >= '0' && c <= '9':
		return Number
	}
	return Invalid
}

// Fields visits an object's fields. field must consume the value, and may not
// keep the key.
func (s *Scanner) Fields(field func(s *Scanner, key []byte) error) error {
	if !s.take('{') {
		return s.Skip()
	}
	return s.members('}', func() error {
		key, err := s.key()
		if err != nil || !s.take(':') {
			return errSyntax
		}
		return field(s, key)
	})
}

// Items visits an array's items. item must consume the value.
func (s *Scanner) Items(item func(*Scanner) error) error {
	if !s.take('[') {
		return s.Skip()
	}
	return s.members(']', func() error { return item(s) })
}

func (s *Scanner) members(closing byte, member func() error) error {
	if s.depth == maxDepth {
		return errors.New("nested too deeply")
	}
	s.depth++
	for first := true; !s.take(closing); first = false {
		if !first && !s.take(',') {
			return errSyntax
		}
		if err := member(); err != nil {
			return err
		}
	}
	s.depth--
	return nil
}

// Bool reads true or false.
func (s *Scanner) Bool(into *bool) error {
	if s.Next() != Bool {
		return s.Skip()
	}
	word := s.bareWord()
	if string(word) != "true" && string(word) != "false" {
		return errSyntax
	}
	*into = string(word) == "true"
	return nil
}

// Number reads a number.
func (s *Scanner) Number(into *float64) (err error) {
	if s.Next() != Number {
		return s.Skip()
	}
	*into, err = strconv.ParseFloat(string(s.bareWord()), 64)
	return err
}

func (s *Scanner) bareWord() []byte {
	from := s.at
	for s.at < len(s.data) && s.data[s.at] > ' ' && s.data[s.at] != ',' && s.data[s.at] != ']' && s.data[s.at] != '}' {
		s.at++
	}
	return s.data[from:s.at]
}

// Raw consumes a value of any kind, and returns it as it is written.
func (s *Scanner) Raw() ([]byte, error) {
	s.peek()
	from := s.at
	err := s.Skip()
	return s.data[from:min(s.at, len(s.data))], err
}

// Skip consumes a value of any kind.
func (s *Scanner) Skip() error {
	switch s.Next() {
	case Invalid:
		return errSyntax
	case Number, Bool, Null:
		s.bareWord()
		return nil
	case String, Array, Object:
	}
	for open := 0; s.at < len(s.data); {
		switch s.data[s.at] {
		case '"':
			s.at = s.closingQuote()
		case '{', '[':
			open++
		case '}', ']':
			open--
		}
		if s.at++; open == 0 && s.at <= len(s.data) {
			return nil
		}
	}
	s.at = len(s.data)
	return errSyntax
}

// closingQuote finds the end of the string that starts here, or of the data.
func (s *Scanner) closingQuote() int {
	for at := s.at + 1; ; at++ {
		i := bytes.IndexByte(s.data[at:], '"')
		if i < 0 {
			return len(s.data)
		}
		at += i
		escapes := 0
		for s.data[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}
