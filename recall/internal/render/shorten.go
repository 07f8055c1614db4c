package render

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// qualifiers start a part of a sentence that takes back some of the rest.
var qualifiers = []string{", but ", " but ", "; but ", ". But ", ". However, ", ", however", " unless ", " except ", ", although ", ", though ", " only if ", " only when ", ", not ", ", aber ", ", pero ", ", mais ", ", но "}

// shorten cuts a statement to limit bytes, between clauses if it can. What
// qualifies the sentence that is cut stays, and the middle goes instead.
func shorten(text string, limit int) string {
	short := clipClause(text, limit)
	if len(text) <= limit || limit < smallestCut {
		return short
	}
	from := max(0, len(short)-len(" "+prose.Ellipsis)-len(", "))
	for at := from; at < len(text); at++ {
		rest := text[at:]
		if slices.ContainsFunc(qualifiers, func(q string) bool { return strings.HasPrefix(rest, q) }) {
			tail := clipClause(strings.TrimLeft(rest, ",;. "), limit/2)
			head := clipClause(text[:at], limit-len(tail)-len(", "))
			if strings.HasSuffix(head, prose.Ellipsis) {
				return head + " " + tail
			}
			return head + ", " + tail
		}
		if strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, "; ") {
			break
		}
	}
	return short
}

func clipClause(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	const mark = " " + prose.Ellipsis
	fits := text[:max(0, limit-len(mark))]
	cut := max(strings.LastIndex(fits, "; "), strings.LastIndex(fits, ". "), strings.LastIndex(fits, ": "), strings.LastIndex(fits, ", "), strings.LastIndex(fits, " ("))
	if cut < len(fits)*2/3 {
		cut = strings.LastIndexByte(fits, ' ')
	}
	if cut > 0 && strings.Count(fits[:cut], "`")%2 == 1 { // not in the middle of code
		cut = strings.LastIndexByte(fits[:cut], '`')
	}
	if cut < len(fits)/2 {
		return prose.Clip(text, limit)
	}
	return strings.TrimRight(fits[:cut], " ,;:") + mark
}

// breaksOff reports whether what is left of a statement stops before it has said anything,
// as "The method wasn't …" does. A long part has usually made its point.
func breaksOff(short, text string) bool {
	const long = 140
	kept, _, cut := strings.Cut(short, " "+prose.Ellipsis)
	rest, starts := strings.CutPrefix(text, kept)
	if !cut || !starts || short == text || len(kept) >= long {
		return false
	}
	return !slices.ContainsFunc([]string{". ", "; ", ": ", ", which ", ", so "}, func(pause string) bool { return strings.HasPrefix(rest, pause) })
}
