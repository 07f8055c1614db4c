package query

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// orders open a sentence that tells the agent what to do.
var orders = strings.Fields(`
	add analyse analyze audit build bump check clean commit compare create deploy describe do document draft explain find fix follow format generate
	get give go implement investigate list look make merge open please prepare produce read refactor release report review run scan send show start
	summarise summarize take test triage update upgrade use verify write you your`)

// MayBeATemplate reports whether the query could be text that is sent again and
// again whatever the work is: an order, or more than a person would type twice.
// A short question or complaint that recurs is a real one, asked again.
func (q *Query) MayBeATemplate() bool {
	const longestRetyped = 24 // terms
	words := strings.FieldsFunc(strings.ToLower(prose.FirstLine(q.text)), isBetweenWords)
	if len(words) > 2 && words[1] == "you" && slices.Contains([]string{"can", "could", "would", "will"}, words[0]) {
		return true
	}
	return len(q.Terms) > longestRetyped || len(words) > 0 && slices.Contains(orders, words[0]) ||
		len(prose.Sentences(q.text)) > 1 && !prose.Asks(q.text)
}
