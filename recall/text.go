package recall

import (
	"time"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
)

// Printable drops what could command a terminal or hide text from a reader:
// escape sequences, control characters other than tab and newline, and marks
// that reorder text or are invisible.
func Printable(text string) string { return prose.Printable(text) }

// Spans returns the byte ranges of text that match a search.
func Spans(search, text string) [][2]int {
	var once *query.Analyzer // no cache is worth making for two texts
	return once.Parse(search, time.Time{}).Spans(text)
}

// ParseSince reads a --since value: a date, a length such as 3d, or words.
func ParseSince(text string, now time.Time) (time.Time, error) { return query.ParseSince(text, now) }
