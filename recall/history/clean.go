package history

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
	maxOutput    = 2 << 10
	maxArguments = 1 << 10
	maxWritten   = 512
	// redactMargin is redacted beyond each cut, so that no cut splits a secret
	// into halves that are not recognised.
	redactMargin = 8 << 10
	// gap stands where text was cut.
	gap = "\n[…]\n"
)

func (s *Session) clean(text string, limit int) string {
	text = strings.TrimSpace(withoutRecalls(text))
	if len(text) > limit {
		s.Cut++
	}
	return Clean(text, limit)
}

// CleanCommand returns a command as its entry would hold it.
func CleanCommand(command string) string { return new(Session).clean(command, maxCommand) }

// Clean redacts text, and cuts it to about limit bytes.
func Clean(text string, limit int) string {
	head, tail := limit*2/3, limit/3
	if len(text) > limit+2*redactMargin {
		text = cut(redact.Text(text[:head+redactMargin]), redact.Text(text[len(text)-tail-redactMargin:]), head, tail)
	} else if text = redact.Text(text); len(text) > limit {
		text = cut(text, text, head, tail)
	}
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "")
	}
	return text
}

// cut joins the start of one text to the end of another, between words.
func cut(first, last string, head, tail int) string {
	const longestWord = 80
	first, last = first[:min(head, len(first))], last[max(0, len(last)-tail):]
	if i := strings.LastIndexAny(first, " \n"); i > 0 && len(first)-i < longestWord {
		first = first[:i]
	}
	if i := strings.IndexAny(last, " \n"); i >= 0 && i < longestWord {
		last = last[i+1:]
	}
	return first + gap + last
}

// cleanFailure also keeps the error lines from the middle of a long output.
func (s *Session) cleanFailure(text string) string {
	const scanned, kept = 1 << 20, 5
	cleaned := s.clean(text, maxFailure)
	head, tail, wasCut := strings.Cut(cleaned, gap)
	if !wasCut {
		return cleaned
	}
	found := 0
	for line := range strings.Lines(withoutRecalls(text[:min(len(text), scanned)])) {
		if !LooksLikeError(line) {
			continue
		}
		if line = Clean(strings.TrimSpace(line), maxWritten); !strings.Contains(head, line) && !strings.Contains(tail, line) {
			head += "\n" + line
			if found++; found == kept {
				break
			}
		}
	}
	return head + gap + tail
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
