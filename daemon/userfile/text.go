package userfile

import (
	"encoding/json"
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

// JSON is a value as gander writes it in a file that people may read.
func JSON[T any](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // these are plain structs
	return out.String()
}
