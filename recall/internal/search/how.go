package search

import (
	"cmp"
	"slices"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// Invocation is a command line that has worked, and where it last did.
type Invocation struct {
	Command string
	Times   int
	Record  *session.Record
	Time    int64
}

// How lists the command lines that hold some words and passed, the most used
// first. Those that only looked at something come last.
func (s Searcher) How(words string, f catalogue.Filter) []Invocation {
	wanted := slices.DeleteFunc(s.Analyzer.Tokens(words), func(t token.Token) bool { return t.Extra })
	var all []Invocation
	seen := map[string]int{}
	for found := range s.Catalogue.Mentions(f, index.Rarest(s.Catalogue.Shards(f.Scope), wanted), false) {
		log := work.NewLog(found.Record, found.Entries)
		for _, i := range slices.Backward(found.At) {
			e := found.Entries[i]
			if e.Kind != session.Command || !worked(log, i) || f.Forbids != nil && f.Forbids(e.Text, "") {
				continue
			}
			if at, ok := seen[e.Text]; ok {
				all[at].Times++
			} else if s.Analyzer.HasAll(e.Text, wanted) {
				seen[e.Text] = len(all)
				all = append(all, Invocation{e.Text, 1, found.Record, e.Time})
			}
		}
	}
	standing := func(i Invocation) int {
		if shell.Parse(i.Command).OnlyLooks() {
			return 0
		}
		return i.Times
	}
	slices.SortStableFunc(all, func(a, b Invocation) int { return cmp.Compare(standing(b), standing(a)) })
	return all[:min(len(all), f.Limit)]
}

// worked leaves out a pass that cannot be told from a failure, and one of code
// that was not the session's own.
func worked(log *work.Log, i int) bool {
	main, does := log.Line(i).Main()
	if !does || main.Check() == shell.NoCheck {
		return log.Entries[i].Status == session.Passed
	}
	return log.Passed(i, main) && !log.Stashed(i)
}
