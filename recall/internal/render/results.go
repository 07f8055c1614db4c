package render

import (
	"slices"
	"strings"

	"gander/recall/internal/correction"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/unfinished"
)

// excerptSize bounds each line of a search result.
const excerptSize = 300

// Found tells a search result, a field a line.
func Found(q *query.Query, e excerpt.Excerpt) []string {
	lines := []string{}
	for _, field := range [...][2]string{
		{"asked", Asked(e)}, {"seen", matching(e.Seen, q, excerptSize)}, {"outcome", Outcome(q, e)}, {"rejected", rejected(e, q, excerptSize)},
		{"worked", e.Worked}, {"changed", changed(e, excerptSize)},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+forPeople(field[1]))
		}
	}
	if e.Since.Branch != "" {
		lines = append(lines, "on: "+forPeople(branch(e.Since)))
	}
	if since := changedSince(e, strings.Join(lines, "\n"), excerptSize); since != "" {
		lines = append(lines, "since: "+forPeople(since))
	}
	return lines
}

// FoundStretch tells the last few of some turns as a search result, and what is open.
func FoundStretch(turns []excerpt.Excerpt, since excerpt.Since, open []unfinished.Item) (lines []string) {
	const most = 4
	turns = slices.Clone(turns[max(0, len(turns)-most):])
	turns[len(turns)-1].Since = since
	for _, e := range turns {
		e.Findings = unfinished.Without(e.Findings, open)
		lines = append(lines, Found(&query.Query{}, e)...)
	}
	for _, item := range open {
		lines = append(lines, item.Kind.String()+": "+item.Text)
	}
	return lines
}

// Said tells a correction to people.
func Said(c correction.Correction) string { return forPeople(said(c, 2*excerptSize)) }

// Asked tells a request in one line.
func Asked(e excerpt.Excerpt) string { return forPeople(asked(e, excerptSize)) }

// Outcome tells what came of it in one line.
func Outcome(q *query.Query, e excerpt.Excerpt) string { return forPeople(outcome(e, q, excerptSize)) }

// forPeople takes out the escapes of inert, which only goose's files need.
func forPeople(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(prose.OneLine(text), `\@`, "@"), "&lt;", "<")
}

// Touch tells what a session did with a file, and why.
func Touch(changed bool, asked, outcome string) []string {
	lines := []string{"discussed it when asked: " + asked}
	if changed {
		lines[0] = "changed it when asked: " + asked
	}
	if outcome != "" {
		lines = append(lines, "outcome: "+outcome)
	}
	return lines
}
