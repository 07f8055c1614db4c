package render

import (
	"slices"
	"strings"

	"gander/recall/internal/convert"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
)

// SmallestHit is the least room in which a hit says anything.
const SmallestHit = 150

// Hits tells excerpts, best first, a line each in budget bytes. It leaves out
// the last ones if they would be too short to say anything.
func Hits(q *query.Query, excerpts []excerpt.Excerpt, budget int) (lines []string) {
	excerpts = excerpts[:min(len(excerpts), max(1, budget/SmallestHit))]
	for i, e := range excerpts {
		share := budget / (len(excerpts) - i)
		if i == 0 { // the best hit gets half as much again
			share = 3 * budget / (2*len(excerpts) + 1)
		}
		line := hit(q, e, share-len("\n"))
		lines, budget = append(lines, line), budget-len(line)-len("\n")
	}
	return lines
}

// line is a hit being fitted into its room. Fields are added in the order of their
// claim on that, and are told in the order of fieldOrder.
type line struct {
	lead   string
	room   int
	fields map[string]string
}

var fieldOrder = []string{"About", "Asked", "Seen", "Outcome", "Left off", "Failing", "Interrupted", "To do", "Unanswered", "Rejected", "Worked", "Changed", "Since"}

func newLine(lead string, limit int) *line {
	return &line{lead, limit - len(lead), map[string]string{}}
}

// roomFor is what is left for a field's text.
func (l *line) roomFor(label string) int { return l.room - len(" | : ") - len(label) }

// add leaves out a field that does not fit.
func (l *line) add(label, text string) {
	if text != "" && len(text) <= l.roomFor(label) {
		l.fields[label], l.room = text, l.roomFor(label)-len(text)
	}
}

func (l *line) String() string {
	text, separator := l.lead, " "
	for _, label := range fieldOrder {
		if l.fields[label] != "" {
			text, separator = text+separator+label+": "+l.fields[label], " | "
		}
	}
	return text
}

// hit gives the first claim on its room to what has changed since, of the files that it names.
func hit(q *query.Query, e excerpt.Excerpt, limit int) string {
	text := hitWith(q, e, "", limit)
	if since := changedSince(e, text, limit/3); since != "" {
		return hitWith(q, e, since, limit)
	}
	return text
}

func hitWith(q *query.Query, e excerpt.Excerpt, since string, limit int) string {
	// An outcome that can have this much leaves room for Worked and Seen.
	const enough, seenSize = 260, 200
	l := newLine("- "+label(e)+":", limit)
	l.add("Since", since)
	l.add("Asked", asked(e, askedRoom(e, l.room)))
	l.add("Changed", changed(e, l.room/3))
	if e.Failing {
		l.add("Failing", "its last test run")
	}
	l.add("Rejected", rejected(e, q, l.room/3))
	needed := min(enough, prose.JoinedLength(excerpt.Texts(e.Findings)))
	if e.Against != nil {
		needed = enough
	}
	if worked := "`" + inert(e.Worked) + "`"; e.Worked != "" && l.roomFor("Outcome")-needed >= len(worked)+len(" | Worked: ") {
		l.add("Worked", worked)
	}
	// What merely matched is worth its room only if it adds to the rest.
	if room := min(seenSize, l.roomFor("Outcome")-needed-len(" | Seen: ")); room >= smallestCut {
		seen := matching(e.Seen, q, room)
		if told := strings.Join(slices.Concat(e.Asked, excerpt.Texts(e.Findings), e.Files), " ") + " " + e.Worked; seen != "" && q.Overlap(seen+" "+told) > q.Overlap(told) {
			l.add("Seen", seen)
		}
	}
	l.add("Outcome", outcome(e, q, l.roomFor("Outcome")))
	return l.String()
}

// askedRoom is a third of a line, or all of it if there is nothing else to say.
func askedRoom(e excerpt.Excerpt, room int) int {
	const longest = 200
	if len(e.Findings)+len(e.Seen) == 0 && e.Against == nil {
		return min(2*longest, room*2/3)
	}
	return min(longest, room/3)
}

// asked is the request's first sentences, as many as fit.
func asked(e excerpt.Excerpt, limit int) string {
	text := inert(strings.Join(e.Asked, " "))
	for n := len(e.Asked) - 1; n > 0 && len(text) > limit; n-- {
		if shorter := inert(strings.Join(e.Asked[:n], " ")) + " " + prose.Ellipsis; len(shorter) >= limit/3 {
			text = shorter
		}
	}
	return shorten(text, limit)
}

// changed lists whole names. If even the first is too long, it keeps that one's end.
func changed(e excerpt.Excerpt, limit int) (text string) {
	const more, most = ", " + prose.Ellipsis, 4
	for i, name := range e.Files {
		switch name = inert(name); {
		case i == 0 && len(name) > limit:
			for len(name)+len(prose.Ellipsis+"/") > limit && strings.Count(name, "/") > 1 {
				_, name, _ = strings.Cut(name, "/")
			}
			return prose.Clip(prose.Ellipsis+"/"+name, limit+smallestCut)
		case i == 0:
			text = name
		case i == most || len(text)+len(", ")+len(name)+len(more) > limit:
			return text + more
		default:
			text += ", " + name
		}
	}
	return text
}

// outcome is the answer that stood, or else what became of the last attempt.
func outcome(e excerpt.Excerpt, q *query.Query, limit int) string {
	a := e.Against
	if a == nil || len(e.Findings) > 0 && !a.Undone {
		return tell(e.Findings, q, limit)
	}
	if len(e.Files) > 0 && len(e.Findings) > 0 { // something else was done instead
		return tell(e.Findings, q, limit)
	}
	text := attempt(a, q, limit*3/4)
	if after := tell(e.Findings, q, limit-len(text)-len(" Then: ")); len(after) >= min(smallestCut, prose.JoinedLength(excerpt.Texts(e.Findings))) && after != "" {
		return text + " Then: " + after
	}
	return attempt(a, q, limit)
}

// rejected tells an attempt that another answer took the place of, if there is
// anything to learn from it.
func rejected(e excerpt.Excerpt, q *query.Query, limit int) string {
	if a := e.Against; a != nil && len(e.Findings) > 0 && (!a.Undone || len(e.Files) > 0) && (a.Reasoned || a.Undone) {
		return attempt(a, q, limit)
	}
	return ""
}

// attempt says first that it did not stand, so that no cut can lose that.
func attempt(a *excerpt.Attempt, q *query.Query, limit int) string {
	verdict, reason := "Tried and rejected", ""
	if a.Undone {
		verdict = "Tried, then undone"
	}
	if a.Objection != "" {
		reason = ` The user said: "` + shorten(inert(a.Objection), max(smallestCut, limit/2)) + `"`
	}
	if tried := tell(a.Tried, q, limit-len(verdict)-len(": ")-len(reason)); tried != "" {
		return verdict + ": " + tried + reason
	}
	return prose.Clip(verdict+"."+reason, limit)
}

// matching joins the sentences that have the query's words, the best first to get room.
func matching(sentences []string, q *query.Query, limit int) string {
	const considered = 200
	sentences = sentences[:min(len(sentences), considered)]
	scores, order := convert.Each(sentences, q.Overlap), make([]int, len(sentences))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return scores[b] - scores[a] })
	c, room := choice{chosen: make([]string, len(sentences))}, limit-2*len(gap)
	for n, i := range order {
		text := inert(sentences[i])
		if scores[i] == 0 || n > 0 && len(text) > room {
			continue
		}
		c.chosen[i] = around(text, q, room)
		room -= len(c.chosen[i]) + len(gap)
	}
	return c.join()
}

// around cuts a long sentence so that its first telling match stays in.
func around(sentence string, q *query.Query, limit int) string {
	if len(sentence) <= limit {
		return sentence
	}
	if start, end, ok := q.FirstMatch(sentence); ok && end > limit*2/3 {
		from := strings.LastIndexByte(sentence[:max(0, start-limit/4)], ' ') + 1
		sentence = prose.Ellipsis + sentence[from:]
	}
	return shorten(sentence, limit)
}
