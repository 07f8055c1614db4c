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
	for _, f := range []field{
		{label: "asked", sentences: e.Asked}, {label: "seen", sentences: prose.Sentences(pick(e.Seen, q, excerptSize, false))},
		{label: "outcome", sentences: e.Concluded}, {label: "worked", sentences: prose.Sentences(strings.Join(e.Commands, " ; "))},
		{label: "changed", sentences: files(e)},
	} {
		if text := Line(q, f.sentences); text != "" {
			lines = append(lines, f.label+": "+text)
		}
	}
	return lines
}

// Line makes one line of the sentences that bear most on a query.
func Line(q *query.Query, sentences []string) string {
	return prose.OneLine(pick(sentences, q, excerptSize, true))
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
