package render

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
)

// field is a labelled piece of a line, with a claim on its room.
type field struct {
	label     string
	sentences []string
	share     int
}

// layOut shares the room among fields. What a short one leaves goes to the rest.
func layOut(line string, q *query.Query, limit int, fields ...field) string {
	fields = slices.DeleteFunc(fields, func(f field) bool { return len(f.sentences) == 0 })
	room, shares := limit-len(line), 0
	order := make([]int, len(fields))
	for i, f := range fields {
		room, shares, order[i] = room-len(" | : ")-len(f.label), shares+f.share, i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return prose.JoinedLength(fields[a].sentences)*fields[b].share - prose.JoinedLength(fields[b].sentences)*fields[a].share
	})
	texts := make([]string, len(fields))
	for _, i := range order {
		own := room * fields[i].share / shares
		texts[i] = prose.Clip(inert(pick(fields[i].sentences, q, own, true)), own)
		room, shares = room-len(texts[i]), shares-fields[i].share
	}
	separator := " "
	for i, f := range fields {
		if texts[i] != "" {
			line, separator = line+separator+f.label+": "+texts[i], " | "
		}
	}
	return line
}

// pick joins the sentences that best match the query and fit in limit bytes,
// in their own order. With fill, room that is left goes to those that follow
// a match, and to the opening ones.
func pick(sentences []string, q *query.Query, limit int, fill bool) string {
	const considered = 200
	sentences = sentences[:min(len(sentences), considered)]
	if fill && prose.JoinedLength(sentences) <= limit {
		return strings.Join(sentences, " ")
	}
	scores, order := make([]int, len(sentences)), make([]int, len(sentences))
	previous := 0
	for i, s := range sentences {
		own := q.Overlap(s)
		scores[i], order[i] = 2*own, i
		if fill {
			scores[i] += previous + 1
		}
		previous = own
	}
	slices.SortStableFunc(order, func(a, b int) int { return scores[b] - scores[a] })
	chosen, room := make([]string, len(sentences)), limit
	for _, i := range order {
		const separator, scrap = len(" … "), 40
		if scores[i] == 0 || room < min(scrap, limit) || room <= 0 {
			break
		}
		chosen[i] = around(prose.OneLine(sentences[i]), q, room)
		room -= len(chosen[i]) + separator
	}
	var out strings.Builder
	for i, s := range chosen {
		if s != "" && out.Len() > 0 {
			if out.WriteByte(' '); chosen[i-1] == "" {
				out.WriteString(prose.Ellipsis + " ")
			}
		}
		out.WriteString(s)
	}
	return out.String()
}

// around cuts a long sentence so that its first telling match stays in.
func around(sentence string, q *query.Query, limit int) string {
	if len(sentence) <= limit {
		return sentence
	}
	if start, end, ok := q.FirstMatch(sentence); ok && end > limit*2/3 {
		from := max(0, start-limit/4)
		if space := strings.IndexByte(sentence[from:start], ' '); space >= 0 {
			from += space + 1
		} else {
			from = start
		}
		sentence = prose.Ellipsis + sentence[from:]
	}
	return prose.Clip(sentence, limit)
}
