package userfile

import (
	"strings"
)

// BOM is the mark that some editors put at the start of a UTF-8 file.
const BOM = "\ufeff"

// LineEnd returns the line ending that a text's first line has.
func LineEnd(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
