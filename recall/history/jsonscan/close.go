package jsonscan

import (
	"bytes"
	"errors"
)

// Close makes the start of a document that was cut inside a string whole
// again, so that the head of an oversized message is still read.
func Close(start []byte) ([]byte, error) {
	const longestEscape = len(`\ud83d\ude00`)
	if i := bytes.IndexByte(start[max(0, len(start)-longestEscape):], '\\'); i >= 0 {
		start = bytes.TrimRight(start[:max(0, len(start)-longestEscape)+i], `\`)
	}
	var open []byte
	inString := false
	for i := 0; i < len(start); i++ {
		switch c := start[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{' || c == '[':
			open = append(open, c+2) // the closing bracket
		case (c == '}' || c == ']') && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	if !inString {
		return nil, errors.New("cut outside a string")
	}
	whole := append(bytes.Clone(start), '"')
	for i := len(open) - 1; i >= 0; i-- {
		whole = append(whole, open[i])
	}
	return whole, nil
}
