package jsonscan

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// String reads a string. Bytes that are not UTF-8 are passed on.
func (s *Scanner) String(into *string) error {
	if s.peek() != '"' {
		return s.Skip()
	}
	text, err := s.unquote()
	*into = string(text)
	return err
}

// key is unquote for a short string, which is seldom worth copying.
func (s *Scanner) key() ([]byte, error) {
	if s.peek() != '"' {
		return nil, errSyntax
	}
	rest := s.data[s.at+1:]
	for i, c := range rest {
		if c == '"' {
			s.at += i + 2
			return rest[:i], nil
		}
		if c == '\\' {
			break
		}
	}
	key, err := s.unquote()
	return slices.Clone(key), err
}

var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unquote returns the string that starts here, in the buffer. It copies eight
// bytes at a time, and keeps those before the first quote or backslash.
func (s *Scanner) unquote() ([]byte, error) {
	in := s.data[s.at+1:]
	s.buffer = slices.Grow(s.buffer[:0], len(in)) // no escape is shorter than what it stands for
	out := s.buffer[:len(in)]
	for i, n := 0, 0; i < len(in); {
		if i+8 <= len(in) {
			eight := binary.LittleEndian.Uint64(in[i:])
			binary.LittleEndian.PutUint64(out[n:], eight)
			found := firstOf(eight, '"') | firstOf(eight, '\\')
			if found == 0 {
				i, n = i+8, n+8
				continue
			}
			plain := bits.TrailingZeros64(found) / 8
			i, n = i+plain, n+plain
		}
		switch c := in[i]; {
		case c == '"':
			s.at += i + 2
			return out[:n], nil
		case c != '\\':
			out[n], i, n = c, i+1, n+1
		case i+1 < len(in) && unescaped[in[i+1]] != 0:
			out[n], i, n = unescaped[in[i+1]], i+2, n+1
		default:
			r, size := escapedRune(in[i:])
			if size == 0 {
				return nil, errSyntax
			}
			i, n = i+size, n+utf8.EncodeRune(out[n:], r)
		}
	}
	return nil, errSyntax
}

// firstOf has its lowest set bit in the first of eight bytes that is c.
func firstOf(eight uint64, c byte) uint64 {
	const ones, topBits = 0x0101010101010101, 0x8080808080808080
	eight ^= ones * uint64(c)
	return (eight - ones) &^ eight & topBits
}

const escapeSize = len(`\u0000`)

// escapedRune reads one \u escape, or a surrogate pair of them. Half a pair is
// left for EncodeRune to replace.
func escapedRune(in []byte) (r rune, size int) {
	r, ok := codeUnit(in)
	if !ok {
		return 0, 0
	}
	second, _ := codeUnit(in[escapeSize:])
	if pair := utf16.DecodeRune(r, second); pair != utf8.RuneError {
		return pair, 2 * escapeSize
	}
	return r, escapeSize
}

func codeUnit(in []byte) (rune, bool) {
	if len(in) < escapeSize || string(in[:2]) != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(in[2:escapeSize]), 16, 16)
	return rune(unit), err == nil
}
