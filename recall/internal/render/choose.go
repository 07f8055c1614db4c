package render

import (
	"slices"
	"strings"

	"gander/recall/internal/convert"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
)

const gap = " " + prose.Ellipsis + " "

// tell joins the findings that matter most and fit in limit bytes, in their own
// order. An ellipsis stands wherever any is left out.
func tell(findings []excerpt.Finding, q *query.Query, limit int) string {
	considered := 120 + limit/50
	if slices.ContainsFunc(findings, func(f excerpt.Finding) bool { return f.Kind != excerpt.Aside }) {
		findings = slices.DeleteFunc(slices.Clone(findings), func(f excerpt.Finding) bool { return f.Kind == excerpt.Aside })
	}
	texts := convert.Each(findings, func(f excerpt.Finding) string { return inert(f.Text) })
	if prose.JoinedLength(texts) <= limit {
		return strings.Join(texts, " ")
	} else if limit < smallestCut/2 {
		return ""
	}
	if extra := len(findings) - considered; extra > 0 { // the middle goes, since the end has the last word
		findings, texts = slices.Delete(slices.Clone(findings), considered/2, considered/2+extra), slices.Delete(texts, considered/2, considered/2+extra)
	}
	c := choice{findings: findings, texts: texts, chosen: make([]string, len(texts)), worth: worth(findings, q)}
	for room := limit - len(gap); ; {
		i := c.next()
		if i < 0 {
			return c.join()
		}
		c.worth[i] = 0
		// The first of a kind is worth cutting down. It leaves half the room if the
		// other of cause and fix is still to come.
		own := room - len(gap)
		if c.awaits(findings[i].Kind) {
			own = own * 3 / 5
		}
		if len(texts[i]) <= own || len(texts[i]) <= room-len(gap) && own < smallestCut {
			c.chosen[i] = texts[i]
		} else if !c.has(findings[i].Kind) && (own >= smallestCut && findings[i].Kind != excerpt.Problem || c.join() == "") {
			c.chosen[i] = shorten(texts[i], own)
		}
		if c.chosen[i] != "" {
			room -= len(c.chosen[i]) + len(gap)
		}
	}
}

// smallestCut is the least of a sentence that says anything.
const smallestCut = 70

// followBonus is what a finding gains when the one before it has been chosen.
const followBonus = 0.75

// worth scores each finding before any is chosen.
func worth(findings []excerpt.Finding, q *query.Query) []float64 {
	// What a match with the query adds, at most, and what each place down the answer takes.
	const match, place = 2.5, 0.02
	byKind := [...]float64{
		excerpt.Plain: 2, excerpt.Aside: 1, excerpt.Problem: 1.5, excerpt.Cause: 5, excerpt.Fix: 5.5, excerpt.Decisive: 50, excerpt.Retraction: 100,
	}
	overlaps := convert.Each(findings, func(f excerpt.Finding) int { return q.Overlap(f.Text) })
	scores, most := make([]float64, len(findings)), max(slices.Max(overlaps), 4)
	for i, f := range findings {
		own := match * float64(overlaps[i]) / float64(most)
		if f.Kind == excerpt.Cause || f.Kind == excerpt.Fix || f.Kind == excerpt.Problem {
			own /= 4 // a report puts its point first, whatever is asked of it later
			if f.Kind != excerpt.Problem && !slices.ContainsFunc(findings[:i], func(earlier excerpt.Finding) bool { return earlier.Kind == f.Kind }) {
				own++
			}
		}
		scores[i] = byKind[f.Kind] + own + place*float64(len(findings)-i)/float64(len(findings))
	}
	// An answer opens with its point. One with no other shape may end by revising it,
	// in words that no list could hold, so only the two best come before its end.
	if last := len(findings) - 1; findings[0].Kind == excerpt.Plain {
		scores[0] += 2
		if findings[last].Kind == excerpt.Plain && last > 2 {
			third := slices.Sorted(slices.Values(scores[:last]))[last-3]
			scores[last] = max(scores[last]+2, min(third, byKind[excerpt.Plain]+match)+followBonus+place)
		} else if findings[last].Kind == excerpt.Plain {
			scores[last] += 2
		}
	}
	return scores
}

// choice is the findings that have been chosen so far.
type choice struct {
	findings      []excerpt.Finding
	texts, chosen []string
	worth         []float64 // 0 once considered
}

func (c choice) has(kind excerpt.Kind) bool {
	for i, text := range c.chosen {
		if text != "" && c.findings[i].Kind == kind {
			return true
		}
	}
	return false
}

// awaits reports whether a cause or a fix must leave room for the other.
func (c choice) awaits(kind excerpt.Kind) bool {
	other := excerpt.Cause + excerpt.Fix - kind
	return (kind == excerpt.Cause || kind == excerpt.Fix) && !c.has(other) && slices.ContainsFunc(c.findings, func(f excerpt.Finding) bool { return f.Kind == other })
}

// next is the best finding that is left, or -1.
func (c choice) next() int {
	best, most := -1, 0.0
	for i, score := range c.worth {
		follows := i > 0 && c.chosen[i-1] != ""
		switch kind := c.findings[i].Kind; {
		case score == 0, i > 0 && !follows && kind < excerpt.Decisive && leansOnTheLast(c.texts[i]):
			continue
		case (kind == excerpt.Cause || kind == excerpt.Fix) && c.has(kind):
			score -= 2.5
		}
		if follows {
			score += followBonus
		}
		if score > most {
			best, most = i, score
		}
	}
	return best
}

// leansOnTheLast is true of a sentence that would be about the wrong thing after another.
func leansOnTheLast(sentence string) bool {
	first, _, _ := strings.Cut(sentence, " ")
	return slices.Contains([]string{"This", "That", "It", "These", "Those", "They", "So", "Then", "Otherwise", "Instead", "Also"}, strings.TrimRight(first, ","))
}

func (c choice) join() string {
	var out string
	for i, text := range c.chosen {
		switch {
		case text != "" && out != "":
			out += " " + text
		case text != "" && i > 0:
			out = prose.Ellipsis + " " + text
		case text != "":
			out = text
		case out != "" && !strings.HasSuffix(out, prose.Ellipsis):
			out += " " + prose.Ellipsis
		}
	}
	return out
}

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
