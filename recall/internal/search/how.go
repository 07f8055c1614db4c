package search

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/sourcegraph/conc/stream"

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
	count := func(i Invocation) {
		if at, listed := seen[i.Command]; listed {
			all[at].Times++
		} else if f.Forbids == nil || !f.Forbids(i.Command, "") {
			seen[i.Command] = len(all)
			all = append(all, i)
		}
	}
	sessions := stream.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)) // judged side by side, and counted in order
	for found := range s.Catalogue.Mentions(f, index.Rarest(s.Catalogue.Shards(f.Scope), wanted), false) {
		sessions.Go(func() stream.Callback {
			runs := s.runsThatWorked(found, wanted)
			return func() {
				for _, run := range runs {
					count(run)
				}
			}
		})
	}
	sessions.Wait()
	return mostUsed(all, f.Limit)
}

// runsThatWorked lists each run in a session that holds the wanted words, the latest first.
func (s Searcher) runsThatWorked(found catalogue.Mention, wanted []token.Token) (runs []Invocation) {
	log := s.withOutputsToFetch(found.Record, found.Entries)
	for _, i := range slices.Backward(found.At) {
		if e := found.Entries[i]; e.Kind == session.Command && e.Status == session.Passed && s.Analyzer.HasAll(e.Text, wanted) && worked(log, i) {
			runs = append(runs, Invocation{e.Text, 1, found.Record, e.Time})
		}
	}
	return runs
}

// mostUsed parses no more commands than it needs to fill the list.
func mostUsed(all []Invocation, limit int) []Invocation {
	var first []Invocation
	for _, i := range slices.SortedStableFunc(slices.Values(all), func(a, b Invocation) int { return cmp.Compare(b.Times, a.Times) }) {
		if len(first) < limit && !shell.Parse(i.Command).OnlyLooks() {
			first = append(first, i)
		}
	}
	for _, i := range all {
		if len(first) < limit && !slices.Contains(first, i) {
			first = append(first, i)
		}
	}
	return first
}

// worked judges a command that passed. It leaves out one that cannot be told from a
// failure, and a check of code that was not the session's own.
func worked(log *work.Log, i int) bool {
	main, does := log.Line(i).Main()
	return !does || main.Check() == shell.NoCheck || log.Passed(i, main) && !log.Stashed(i)
}
