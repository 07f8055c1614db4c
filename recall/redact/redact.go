// Package redact takes secrets out of text before it is stored.
//
// The general rule is a secret's name near a value that looks like one: the
// looser the link between the two, the more the value must look like a secret.
// Other rules know the commands that take a secret, and the secrets that say
// what they are: tokens with a known prefix, URLs and private keys.
//
// Every byte of history passes through here, and regular expressions that scan
// are too slow for that. So each rule names the literal words it starts from.
// One pass looks for those words, and only where one stands does the rule run.
// A rule reads only a bounded stretch beyond what it masks, so the work is linear.
package redact

import (
	"slices"
	"strings"
)

// Mask stands where a secret was.
const Mask = "[redacted]"

// Text returns text with each secret replaced by Mask. Given its own result, it
// changes nothing more.
func Text(text string) string {
	// A mask changes what stands next to what, and so can bring another secret
	// to light. A text that goes on doing so is degenerate, and is masked whole.
	const mostPasses = 16
	for range mostPasses {
		masked := mask(text, find(text))
		if masked == text {
			return text
		}
		text = masked
	}
	return Mask
}

type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// mask replaces each secret, and those that touch or overlap as one.
func mask(text string, secrets []span) string {
	if len(secrets) == 0 {
		return text
	}
	for i, secret := range secrets {
		secrets[i] = span{maskAround(text, secret.start).start, maskAround(text, secret.end).end}
	}
	slices.SortFunc(secrets, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	out.Grow(len(text))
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

// maskAround returns the earlier mask that a cut at this place would split, or
// else the place itself.
func maskAround(text string, at int) span {
	from := max(0, at-len(Mask)+1)
	if i := strings.Index(text[from:min(len(text), at+len(Mask)-1)], Mask); i >= 0 {
		return span{from + i, from + i + len(Mask)}
	}
	return span{at, at}
}
