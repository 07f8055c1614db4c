package render

import (
	"strings"

	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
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
	return lines
}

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
