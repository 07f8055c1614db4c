package render

import (
	"fmt"
	"slices"
	"strings"

	"gander/recall/internal/convert"
	"gander/recall/internal/correction"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/unfinished"
)

// longestBranch bounds a branch's name.
const longestBranch = 60

var openLabels = [...]string{unfinished.Failing: "Failing", unfinished.Interrupted: "Interrupted", unfinished.ToDo: "To do", unfinished.Question: "Unanswered"}

// Item tells one open thing to people.
func Item(item unfinished.Item) string { return openLabels[item.Kind] + ": " + item.Text }

// Unfinished tells what a session left open, for the brief. e is its ending.
func Unfinished(e excerpt.Excerpt, open []unfinished.Item, limit int) string {
	const context = 90
	l := newLine("- Unfinished, "+label(e)+":", limit)
	if !slices.ContainsFunc(open, func(i unfinished.Item) bool { return i.Kind == unfinished.Interrupted }) {
		l.add("Asked", asked(e, min(context, l.room/4)))
	}
	l.addOpen(open, l.room)
	l.add("Changed", changed(e, min(context, l.roomFor("Changed"))))
	l.add("About", about(e))
	return l.String()
}

// addOpen shares some room among the kinds of item.
func (l *line) addOpen(open []unfinished.Item, room int) {
	var texts [len(openLabels)][]string
	kinds := 0
	for _, item := range open {
		if texts[item.Kind] = append(texts[item.Kind], inert(item.Text)); len(texts[item.Kind]) == 1 {
			kinds++
		}
	}
	for _, kind := range [...]unfinished.Kind{unfinished.Failing, unfinished.Interrupted, unfinished.Question, unfinished.ToDo} {
		if label, before := openLabels[kind], l.room; len(texts[kind]) > 0 {
			l.add(label, list(texts[kind], max(room/kinds, min(room, 2*smallestCut))-len(" | : ")-len(label)))
			room, kinds = room-(before-l.room), kinds-1
		}
	}
}

// list joins the first items, cut no shorter than still says something, and counts the rest.
func list(items []string, limit int) string {
	const shortest = 70
	for n := len(items); n > 0; n-- {
		more := ""
		if n < len(items) {
			more = fmt.Sprintf("; and %d more", len(items)-n)
		}
		for each := limit - len(more); each >= shortest || n == 1 && each >= smallestCut; each -= 10 {
			cut := convert.Each(items[:n], func(item string) string { return shorten(strings.TrimRight(item, ".;"), each) })
			if text := strings.Join(cut, "; ") + more; len(text) <= limit {
				return text
			}
		}
	}
	return ""
}

// Stretch tells some turns of a session, and what is open of it. It needs at least one turn.
func Stretch(turns []excerpt.Excerpt, since excerpt.Since, open []unfinished.Item, limit int) string {
	whole := turns[len(turns)-1]
	whole.Since, whole.Files = since, nil
	var requests []string
	for _, e := range turns {
		if len(e.Files) > 0 { // the last that changed something says most
			whole.Outcome = e.Outcome
		}
		whole.Files = append(whole.Files, slices.DeleteFunc(slices.Clone(e.Files), func(name string) bool { return slices.Contains(whole.Files, name) })...)
		requests = append(requests, asked(e, limit/3))
	}
	l := newLine("- "+label(whole)+":", limit)
	l.add("Since", changedSince(whole, "", l.room/3))
	l.add("Asked", list(requests, l.room*2/5))
	l.addOpen(open, l.room/2)
	l.add("Changed", changed(whole, l.room/3))
	l.add("Outcome", outcome(whole, &query.Query{}, l.roomFor("Outcome")))
	return l.String()
}

// More says that a time had more sessions than are told.
func More(sessions int) string {
	return fmt.Sprintf(" (%d more from then: `gander sessions` lists them.)", sessions)
}

// Correction tells what the person said against the work.
func Correction(c correction.Correction, limit int) string {
	lead := "- " + label(excerpt.Excerpt{Record: c.Record, Time: c.Time}) + ": Correction: "
	return lead + said(c, limit-len(lead))
}

// said keeps the person's words whole before the action that they were about.
func said(c correction.Correction, limit int) string {
	const longestAction = 80
	words, action := `the user said: "`+shorten(inert(c.Words), limit-len(`the user said: ""`))+`"`, ""
	if c.Command != "" {
		action = "after `" + prose.Clip(inert(c.Command), longestAction) + "`, "
	} else if c.File != "" {
		action = "after an edit of " + prose.Clip(inert(c.File), longestAction) + ", "
	}
	if len(action)+len(words) > limit {
		return words
	}
	return action + words
}

// changedSince tells a revert, and what became of the files that were changed or that a text names.
func changedSince(e excerpt.Excerpt, text string, limit int) string {
	var changes []string
	if e.Since.Reverted > 0 {
		changes = append(changes, "its commit was reverted on "+day(e.Since.Reverted))
	}
	for _, d := range e.Since.Files {
		switch name := inert(d.Name); {
		case !slices.Contains(e.Files, d.Name) && !strings.Contains(text, name):
		case d.Deleted:
			changes = append(changes, name+" was deleted")
		case d.Gone:
			changes = append(changes, name+" was deleted or moved")
		case d.To != "":
			changes = append(changes, name+" was renamed to "+inert(d.To))
		default:
			changes = append(changes, name+" has changed much")
		}
	}
	for len(changes) > 1 && len(strings.Join(changes, "; ")) > limit {
		changes = changes[:len(changes)-1]
	}
	return strings.Join(changes, "; ")
}
