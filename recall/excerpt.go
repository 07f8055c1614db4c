package recall

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"gander/recall/history"
	"gander/recall/store"
)

// excerpt is the part of a session that bears on a query.
type excerpt struct {
	record    *store.Record
	turn      int // its first entry
	time      int64
	asked     []string // sentences
	concluded []string
	answered  bool     // the model replied, if only with "Done."
	seen      []string // the matching entry, where it is neither of those
	commands  []string
	files     []string
}

// scanned bounds the text that an excerpt is chosen from.
const scanned = 16 << 10

func newExcerpt(r *store.Record, entries []history.Entry, at int) excerpt {
	const commands, files = 2, 4
	t, start := turnAround(entries, at)
	asked := t.asked()
	e := excerpt{
		record: r, turn: start, time: cmp.Or(entries[at].Time, r.Ended), asked: sentences(asked[:min(len(asked), scanned)]),
		concluded: t.concluded(), commands: t.worked(commands), files: t.changed(r.Dir),
	}
	e.answered = slices.ContainsFunc(t, func(e history.Entry) bool { return e.Kind == history.Assistant })
	e.files = e.files[:min(len(e.files), files)]
	switch match := entries[at]; {
	case match.Kind == history.Assistant:
		if said := findings(match.Text); !slices.Equal(said, e.concluded) {
			e.seen = said
		}
	case match.Kind == history.User && match.Text != asked, !match.Kind.Talk():
		e.seen = sentences(match.Output)
		if !slices.Contains(e.commands, match.Text) && match.Kind != history.Edit {
			e.seen = append(sentences(match.Text), e.seen...)
		}
	}
	return e
}

// field is a labelled piece of a line, with a claim on its room.
type field struct {
	label     string
	sentences []string
	share     int
}

// line renders the excerpt for the model, in at most limit bytes.
func (e excerpt) line(q *query, limit int) string {
	code := make([]string, len(e.commands))
	for i, command := range e.commands {
		code[i] = "`" + strings.ReplaceAll(command, "\n", " ⏎ ") + "`"
	}
	// What merely matched is worth its room only if it adds to the rest.
	const seenSize = 200
	seen := pick(e.seen, q, seenSize, false)
	if told := strings.Join(slices.Concat(e.asked, e.concluded, e.commands), " "); seen != "" && len(e.concluded) > 0 && q.overlap(seen+" "+told) == q.overlap(told) {
		seen = ""
	}
	return layOut("- "+e.label()+":", q, limit,
		field{"Asked", e.asked, 3}, field{"Seen", sentences(seen), 2}, field{"Outcome", e.concluded, 6},
		field{"Worked", code, 3}, field{"Changed", sentences(strings.Join(e.files, ", ")), 2})
}

func (e excerpt) label() string {
	return shownID(e.record) + " (" + time.Unix(e.time, 0).Format(time.DateOnly) + ")"
}

// shownID is a session's id as the model may be told it.
func shownID(r *store.Record) string {
	const longest = 60
	return clip(inert(r.ID), longest)
}

// layOut shares the room among fields. What a short one leaves goes to the rest.
func layOut(line string, q *query, limit int, fields ...field) string {
	fields = slices.DeleteFunc(fields, func(f field) bool { return len(f.sentences) == 0 })
	room, shares := limit-len(line), 0
	order := make([]int, len(fields))
	for i, f := range fields {
		room, shares, order[i] = room-len(" | : ")-len(f.label), shares+f.share, i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return joinedLength(fields[a].sentences)*fields[b].share - joinedLength(fields[b].sentences)*fields[a].share
	})
	texts := make([]string, len(fields))
	for _, i := range order {
		own := room * fields[i].share / shares
		texts[i] = clip(inert(pick(fields[i].sentences, q, own, true)), own)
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
func pick(sentences []string, q *query, limit int, fill bool) string {
	const considered = 200
	sentences = sentences[:min(len(sentences), considered)]
	if fill && joinedLength(sentences) <= limit {
		return strings.Join(sentences, " ")
	}
	scores, order := make([]int, len(sentences)), make([]int, len(sentences))
	previous := 0
	for i, s := range sentences {
		own := q.overlap(s)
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
		chosen[i] = around(oneLine(sentences[i]), q, room)
		room -= len(chosen[i]) + separator
	}
	var out strings.Builder
	for i, s := range chosen {
		if s != "" && out.Len() > 0 {
			if out.WriteByte(' '); chosen[i-1] == "" {
				out.WriteString(ellipsis + " ")
			}
		}
		out.WriteString(s)
	}
	return out.String()
}

// around cuts a long sentence so that its first telling match stays in.
func around(sentence string, q *query, limit int) string {
	if len(sentence) <= limit {
		return sentence
	}
	for _, t := range tokenize(sentence) {
		if i, ok := q.byTerm[t.Term]; !ok || q.Terms[i].Generic {
			continue
		}
		if int(t.End) > limit*2/3 {
			from := max(0, int(t.Start)-limit/4)
			if space := strings.IndexByte(sentence[from:t.Start], ' '); space >= 0 {
				from += space + 1
			} else {
				from = int(t.Start)
			}
			sentence = ellipsis + sentence[from:]
		}
		break
	}
	return clip(sentence, limit)
}
