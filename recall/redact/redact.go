// Package redact takes secrets out of text before it is stored.
//
// Every byte of history passes through here, and regular expressions that scan
// are too slow for that. So each rule names the literal words it starts with.
// One pass looks for those words, and only where one stands does the rule run.
package redact

import (
	"slices"
	"strings"
)

// Mask stands where a secret was.
const Mask = "[redacted]"

// A rule finds one kind of secret. find is given the place of one of the
// triggers and returns the secret's extent, which is empty if there is none.
type rule struct {
	triggers []string // lower case, three bytes or more
	find     func(text string, at, after int) (start, end int)
}

// Text returns text with each secret replaced by Mask.
func Text(text string) string {
	secrets := find(text)
	if len(secrets) == 0 {
		return text
	}
	slices.SortFunc(secrets, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	copied := 0
	for i, secret := range secrets {
		if i == 0 || secret.start > copied {
			out.WriteString(text[copied:secret.start])
			out.WriteString(Mask)
		}
		copied = max(copied, secret.end)
	}
	out.WriteString(text[copied:])
	return out.String()
}

type span struct{ start, end int }

func find(text string) []span {
	var secrets []span
	for at := triggers.next(text, 0); at < len(text); at = triggers.next(text, at+1) {
		for _, t := range triggers.at(text, at) {
			after := at + len(t.word)
			if after > len(text) || !strings.EqualFold(text[at:after], t.word) {
				continue
			}
			if start, end := t.rule.find(text, at, after); end > start && !strings.HasPrefix(text[start:], Mask) {
				secrets = append(secrets, span{start, end})
				if start <= at {
					at = max(at, end-1)
				}
				break
			}
		}
	}
	return secrets
}
