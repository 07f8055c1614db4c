//go:build linux

package bench

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func median(n int, f func()) time.Duration {
	var times []time.Duration
	for range n {
		times = append(times, timed(f))
	}
	return percentile(times, 50)
}

// addSession adds one of some messages, ten to a turn.
func (r *run) addSession(id, dir string, messages int) {
	var turns [][]gt.Message
	for range messages / 10 {
		turns = append(turns, turn(r.corpus, r.random))
	}
	r.Store().Exec(`BEGIN`)
	r.Store().Add(gt.Session{ID: id, Dir: dir, Time: time.Unix(1600000000, 0)}, slices.Concat(turns...))
	r.Store().Exec(`COMMIT`)
}

// pages times each page of `gander view` against one `gander search`. The log is full by now.
func (r *run) pages() {
	const samples = 15
	dir := projectDir(r.b, 0)
	r.Goose(rig.Goose152) // which the overview's doctor runs
	r.addSession("short", dir, 20)
	r.addSession("long", dir, 20_000)
	r.Gander("index")
	words := strings.Join(strings.Fields(prompt(r.b, r.Store(), r.random, 0))[:4], " ")
	search := median(samples, func() { r.Must(dir, "gander", "search", "--", words) })
	pages, query := r.Serve(dir, "view", "--no-open"), url.QueryEscape(words)
	served := func(page string) time.Duration { return median(samples, func() { pages.Get(page) }) }
	for _, p := range [][2]string{
		{"overview", ""}, {"sessions", "search"}, {"search", "search?q=" + query}, {"a file", "search?kind=blame&q=main.go"},
		{"a command", "search?kind=how&q=go+test"}, {"an error", "search?kind=fix&q=" + query}, {"recalls", "recalls"}, {"notes and rules", "rules"},
	} {
		r.ratio("Page: "+p[0], served(p[1]), search, 10)
		r.ratio("  of all projects", served("../all/"+p[1]), search, 10)
	}
	r.ratio("Page: trying a prompt", served("recalls?try="+query), search, 10)
	r.ratio("Page: forgetting", served("forget?id=long"), search, 10)
	short, long := served("session?id=short"), max(served("session?id=long"), served("session?id=long&at=11000"))
	expect.Holds(r.b, pages.Get("session?id=long"), "of 12,000")
	r.ratio("Page: a session", long, search, 10)
	r.ratio("  20,000 messages against 20", long, short, 2)
}
