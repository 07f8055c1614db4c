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
		findings = withoutAsides(findings)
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
			c.widen(room)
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
			c.chosen[i] = c.cutDown(i, own, room-len(gap))
		}
		if c.chosen[i] != "" {
			room -= len(c.chosen[i]) + len(gap)
		}
	}
}

// withoutAsides marks where a long stretch of them stood between two other findings.
func withoutAsides(findings []excerpt.Finding) (kept []excerpt.Finding) {
	const long = 200
	dropped := 0
	for _, f := range findings {
		if f.Kind == excerpt.Aside {
			dropped += len(f.Text)
			continue
		}
		if last := len(kept) - 1; last >= 0 && dropped >= long && !strings.HasSuffix(kept[last].Text, prose.Ellipsis) {
			kept[last].Text += " " + prose.Ellipsis
		}
		kept, dropped = append(kept, f), 0
	}
	return kept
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
	ending := max(0, len(findings)-3)
	if at := slices.IndexFunc(findings[ending:], excerpt.Finding.Retracts); at >= 0 {
		return aroundRetraction(findings, scores, ending+at)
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

// aroundRetraction scores an answer that ends by taking back what it said. It keeps what was
// claimed and what holds now, but not the steps between.
func aroundRetraction(findings []excerpt.Finding, scores []float64, at int) []float64 {
	const lastWord = 10
	for i, f := range findings {
		if i > at {
			scores[i] += lastWord
		} else if i > 0 && f.Kind == excerpt.Plain && (i < at-1 || !leansOnTheLast(findings[at].Text)) {
			scores[i] = 0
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

// cutDown gives a finding its own share of the room. One whole statement tells more than
// two that break off, so it may take all the room, or none. A cause leaves the fix its share.
func (c choice) cutDown(i, own, room int) string {
	text := c.texts[i]
	short := shorten(text, own)
	if !breaksOff(short, text) {
		return short
	}
	if c.findings[i].Kind == excerpt.Cause && own < room {
		return ""
	}
	if short = shorten(text, room); breaksOff(short, text) && c.join() != "" && c.findings[i].Kind < excerpt.Decisive {
		return ""
	}
	return short
}

// widen gives the room that is left to what was cut.
func (c choice) widen(room int) {
	for i, short := range c.chosen {
		if short == "" || short == c.texts[i] || room <= 0 {
			continue
		}
		if longer := shorten(c.texts[i], len(short)+room); len(longer) > len(short) && (breaksOff(short, c.texts[i]) || !breaksOff(longer, c.texts[i])) {
			c.chosen[i], room = longer, room-len(longer)+len(short)
		}
	}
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
		case strings.HasPrefix(text, prose.Ellipsis) && (out == "" || strings.HasSuffix(out, prose.Ellipsis)):
			out = strings.TrimSuffix(out, prose.Ellipsis) + text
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
