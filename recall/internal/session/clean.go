package session

import (
	"strings"
	"unicode/utf8"

	"gander/recall/redact"
)

// What one message may add, in bytes. A longer text keeps its start and end.
const (
	maxTalk      = 64 << 10 // a long pasted log
	maxCommand   = 4 << 10  // a short script
	maxFailure   = 4 << 10  // a stack trace
	maxChange    = 4 << 10  // each side of an edit
	maxOutput    = 2 << 10
	maxArguments = 1 << 10
	maxWritten   = 512
	maxTitle     = 300
	// redactMargin is redacted beyond each cut, so that no cut splits a secret
	// into halves that are not recognised.
	redactMargin = 8 << 10
	// gap stands where text was cut.
	gap = "\n[…]\n"
)

// Clean redacts text, and cuts it to about limit bytes.
func Clean(text string, limit int) string {
	if len(text) <= limit+2*redactMargin {
		return Shorten(redact.Text(text), limit)
	}
	head, tail := shares(limit)
	return valid(cut(redact.Text(text[:head+redactMargin]), redact.Text(text[len(text)-tail-redactMargin:]), limit))
}

// RedactAgain applies today's redaction to entries that an earlier Version read, and
// reports whether that changed any.
func RedactAgain(entries []Entry) (changed bool) {
	for i, e := range entries {
		entries[i].Text, entries[i].Output = redact.Text(e.Text), redact.Text(e.Output)
		entries[i].Change = Change{redact.Text(e.Change.Before), redact.Text(e.Change.After)}
		changed = changed || entries[i] != e
	}
	return changed
}

// CleanTitle is what a source must pass a title through, since that is stored as given.
func CleanTitle(title string) string { return Clean(strings.TrimSpace(title), maxTitle) }

// Shorten cuts text that is already redacted to about limit bytes.
func Shorten(text string, limit int) string {
	if len(text) > limit {
		text = cut(text, text, limit)
	}
	return valid(text)
}

func shares(limit int) (head, tail int) { return limit * 2 / 3, limit / 3 }

func valid(text string) string {
	if utf8.ValidString(text) { // much the quicker
		return text
	}
	return strings.ToValidUTF8(text, "")
}

// cut joins the start of one text to the end of another, between words.
func cut(first, last string, limit int) string {
	const longestWord = 80
	head, tail := shares(limit)
	first, last = first[:min(head, len(first))], last[max(0, len(last)-tail):]
	if i := strings.LastIndexAny(first, " \n"); i > 0 && len(first)-i < longestWord {
		first = first[:i]
	}
	if i := strings.IndexAny(last, " \n"); i >= 0 && i < longestWord {
		last = last[i+1:]
	}
	return first + gap + last
}

// LooksLikeError reports whether a line of output is worded as an error.
func LooksLikeError(line string) bool {
	const longest = 1 << 10
	line = strings.ToLower(line[:min(len(line), longest)])
	for _, word := range [...]string{
		"error", "err!", "fail", "fatal", "panic", "exception", "cannot", "can't", "could not", "couldn't", "unable to",
		"not found", "no such", "denied", "refused", "undefined", "missing", "invalid", "unknown", "unexpected",
		"timed out", "already in use", "not set", "not defined", "not installed", "no module", "unrecognized", "unsupported",
	} {
		if strings.Contains(line, word) {
			return true
		}
	}
	return false
}
