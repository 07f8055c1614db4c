package eval

import (
	"fmt"
	"testing"
)

type share struct{ got, of int }

func (s share) percent() float64 { return 100 * float64(s.got) / float64(s.of) }

// figure is a row of the table, and a limit that it may not pass: what it last
// measured.
type figure struct {
	name string
	share
	limit limit
}

type limit struct {
	text  string
	holds func(share) bool
}

func atLeast(n int) limit {
	return limit{fmt.Sprint("at least ", n), func(s share) bool { return s.got >= n }}
}
func atMost(n int) limit {
	return limit{fmt.Sprint("at most ", n), func(s share) bool { return s.got <= n }}
}

func atLeastPercent(p float64) limit {
	return limit{fmt.Sprint("at least ", p, "%"), func(s share) bool { return s.percent() >= p }}
}

func report(t *testing.T, figures ...figure) {
	fmt.Printf("\n%-50s %-20s %s\n", "", "measured", "must stay")
	for _, f := range figures {
		fmt.Printf("%-50s %-20s %s\n", f.name, fmt.Sprintf("%d of %d (%.1f%%)", f.got, f.of, f.percent()), f.limit.text)
		if f.of == 0 || !f.limit.holds(f.share) {
			t.Errorf("%s has fallen back: it must stay %s", f.name, f.limit.text)
		}
	}
}
