package recall

import (
	"cmp"
	"slices"

	"gander/recall/history"
	"gander/recall/token"
)

// Invocation is a command line that has worked, and the last session it worked in.
type Invocation struct {
	Command string `json:"command"`
	Times   int    `json:"times"`
	Session
}

// How lists the command lines that hold the search's words and passed, the
// most used first. Those that only looked at something come last.
func (m *Memory) How(s Search) []Invocation {
	wanted := slices.DeleteFunc(tokenize(s.Text), func(t token.Token) bool { return t.Extra })
	all := []Invocation{}
	seen := map[string]int{}
	for found := range m.mentions(s, rarest(m.shardsOf(s.Scope), wanted), false) {
		for _, i := range slices.Backward(found.at) {
			e := found.entries[i]
			if e.Kind != history.Command || e.Status != history.Passed {
				continue
			}
			if at, ok := seen[e.Text]; ok {
				all[at].Times++
			} else if holdsTerms(e.Text, wanted) {
				seen[e.Text] = len(all)
				all = append(all, Invocation{e.Text, 1, describe(found.record, e.Time)})
			}
		}
	}
	rank := func(i Invocation) int {
		if onlyLooks(i.Command) {
			return 0
		}
		return i.Times
	}
	slices.SortStableFunc(all, func(a, b Invocation) int { return cmp.Compare(rank(b), rank(a)) })
	return all[:min(len(all), s.Limit)]
}

func holdsTerms(text string, wanted []token.Token) bool {
	if len(wanted) == 0 {
		return true
	}
	have := tokenize(text)
	return !slices.ContainsFunc(wanted, func(w token.Token) bool {
		return !slices.ContainsFunc(have, func(t token.Token) bool { return t.Term == w.Term })
	})
}
