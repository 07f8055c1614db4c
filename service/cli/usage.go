package cli

import (
	"strings"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

// tryPrompt is `log --try`.
func (a *app) tryPrompt(prompt, dir string) error {
	q, err := a.question(asking{project: dir, limit: 1}, []string{prompt})
	if err != nil {
		return err
	} else if strings.TrimSpace(q.Text) == "" {
		return usagef("--try needs a prompt")
	}
	trial, err := call(a, daemon.TryOp, q)
	if err != nil {
		return err
	}
	return a.report(trial, func() {
		a.printVerdict(trial.Hits, trial.Silence)
		for _, miss := range trial.NearMisses {
			a.out.line("  %s %s has %s (%d%%), but %s", a.out.paint(faint, "near miss"), miss.ID, strings.Join(miss.Words, ", "), miss.Percent, miss.Reason)
		}
		a.out.indented("    ", trial.Text)
	})
}

// sumUp is `log --summary`, of the project of dir or with "" of all.
func (a *app) sumUp(dir string) error {
	q, err := a.question(asking{project: dir, all: dir == "", limit: 1}, nil)
	if err != nil {
		return err
	}
	u, err := call(a, daemon.UsageOp, q)
	if err != nil {
		return err
	}
	return a.report(u, func() {
		a.printDays("Sessions", u.Days, func(d recall.Day) *int { return &d.Sessions })
		a.printDays("Recalls", u.Days, func(d recall.Day) *int { return d.Recalls })
		if u.Prompts == 0 {
			a.row("Prompts", "none in the log")
			return
		}
		a.row("Prompts", "%d since %s: %d were given something, %d a hit", u.Prompts, phrase.Date(u.Since), u.Spoke, u.WithHits)
		a.row("Added", "%d bytes, or about %d tokens", u.Bytes, u.Tokens)
		a.row("Hook", "%.1f ms median, %.1f ms at the 95th percentile", u.MedianMillis, u.P95Millis)
		label := "Most often"
		for _, s := range u.MostRecalled {
			a.row(label, "%s  %s  %s", s.ID, phrase.Count(s.Times, "time"), s.Title)
			label = ""
		}
	})
}

func (a *app) printDays(label string, days []recall.Day, of func(recall.Day) *int) {
	var counts []int
	total := 0
	for _, day := range days {
		if n := of(day); n != nil {
			counts, total = append(counts, *n), total+*n
		} else {
			counts, total = nil, 0 // only what has no gap after it
		}
	}
	if len(counts) > 0 {
		a.row(label, "%s  %d in %s", sparkline(counts), total, phrase.Count(len(counts), "day"))
	}
}
