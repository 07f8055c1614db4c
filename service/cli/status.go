package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
	"gander/service/setup"
)

func (a *app) status() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "status", Short: "Show whether gander is working", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			s := setup.New(a.client).Status()
			return a.report(s, func() {
				a.printDaemon(s)
				a.printIndex(s.Index)
				a.printDelivery(s)
				a.printRecalls(s.Recalls)
			})
		},
	})
}

func (a *app) row(label, format string, args ...any) {
	a.out.line("%s "+format, append([]any{a.out.paint(bold, fmt.Sprintf("%-11s", label))}, args...)...)
}

func (a *app) problem(text string) {
	for line := range strings.Lines(text) {
		a.row("", "%s %s", a.out.paint(red, "error:"), strings.TrimSpace(line))
	}
}

func (a *app) printDaemon(s setup.Status) {
	if s.Service.Installed {
		a.row("Service", "%s, starts at login (%s)", s.Service.Manager, a.tilde(s.Service.Location))
	} else {
		a.row("Service", "not installed; the hook starts the daemon")
	}
	if d := s.Daemon; d.Running {
		a.row("Daemon", "%s, pid %d, version %s, started %s", a.out.paint(green, "running"), d.PID, d.Version, phrase.Ago(d.Started))
	} else if d.Error != "" {
		a.row("Daemon", "%s", a.out.paint(red, "not answering"))
	} else {
		a.row("Daemon", "not running; the next prompt or `gander service start` starts it")
	}
	a.problem(s.Daemon.Error)
	a.problem(s.Settings.Error)
}

func (a *app) printIndex(index recall.Status) {
	if index.Error != "" && index.Sessions == 0 {
		a.row("Index", "unavailable")
	} else {
		a.row("Index", "%s", summary(index))
	}
	for _, source := range index.Sources {
		if path := a.tilde(source.Path); source.Legacy {
			a.row("", "%s from legacy files in %s", phrase.Count(source.Sessions, "session"), path)
		} else if source.Agent != "" && source.Agent != recall.Goose {
			a.row("", "%s of %s from %s", phrase.Count(source.Sessions, "session"), source.Agent, path)
		} else if source.Sessions > 0 {
			a.row("", "%s from %s", phrase.Count(source.Sessions, "session"), path)
		}
	}
	var facts []string
	if p := index.Indexing; p != nil {
		facts = append(facts, fmt.Sprintf("indexing, %d of %d sessions", p.Done, p.Total))
	} else if !index.Checked.IsZero() {
		facts = append(facts, "current as of "+phrase.Ago(index.Checked))
	}
	if !index.Newest.IsZero() {
		facts = append(facts, "newest message "+phrase.Ago(index.Newest))
	}
	if index.Cut > 0 {
		facts = append(facts, phrase.Count(index.Cut, "long text")+" shortened")
	}
	if len(facts) > 0 {
		a.row("", "%s", strings.Join(facts, "; "))
	}
	for _, reason := range index.Withheld {
		a.row("", "%s %s", a.out.paint(yellow, "withheld:"), reason)
	}
	const mostFiles = 3
	for _, file := range index.Unreadable[:min(len(index.Unreadable), mostFiles)] {
		a.row("", "%s %s", a.out.paint(yellow, "nothing could be read from"), a.tilde(file))
	}
	if more := len(index.Unreadable) - mostFiles; more > 0 {
		a.row("", "nor from %s, which --json lists", phrase.Count(more, "more file"))
	}
	a.problem(index.Error)
}

func (a *app) printDelivery(s setup.Status) {
	d := s.Delivery
	switch {
	case !d.Hooks:
		a.row("Recall", "%s: run `gander install`", a.out.paint(red, "not wired into goose"))
		return
	case d.Paused:
		a.row("Recall", "%s: `gander unpause` resumes it", a.out.paint(yellow, "paused"))
		return
	}
	plain, wrapped := "through "+a.tilde(d.Agents.Path)+"; each new hit costs the prompt cache", "through a private MOIM file, at no cost to the cache"
	if d.MOIM.Works() {
		plain = "through your MOIM file, " + a.tilde(d.MOIM.Path)
	} else if !d.Agents.Works() && d.MCP.Problem == "" {
		plain = "through MCP, because " + d.Agents.Problem
	} else if !d.Agents.Works() {
		plain = "none, because " + d.Agents.Problem
	}
	if d.MOIM.Problem != "" && d.MOIM.Path == "" {
		wrapped = "the same, because " + d.MOIM.Problem
	}
	a.row("Recall", "goose: %s", plain)
	a.row("", "gander goose: %s", wrapped)
	if d.MCP.Problem == "" {
		a.row("", "beside other gooses: through each session's own MCP connection; %s open", phrase.Count(len(s.Open), "session"))
	} else {
		a.row("", "beside other gooses: only through a MOIM file, because %s", d.MCP.Problem)
	}
	for _, project := range d.PausedProjects {
		a.row("", "%s in %s", a.out.paint(yellow, "paused"), a.tilde(project))
	}
	for _, pattern := range s.Settings.Exclude {
		a.row("", "the settings exclude %s", a.tilde(pattern))
	}
}

func (a *app) printRecalls(r daemon.Recalls) {
	if r.PerDay == nil {
		return // only a running daemon knows
	}
	if last := r.Last; last != nil {
		var channels []string
		for _, injected := range last.Injected {
			channels = append(channels, injected.Channel)
		}
		a.row("Last recall", "%s in %s: %s, %d bytes, through %s", phrase.Ago(last.Time), a.tilde(last.Project), phrase.Count(len(last.Hits), "hit"), last.Bytes, strings.Join(channels, " and "))
	} else {
		a.row("Last recall", "none yet")
	}
	if r.Prompts > 0 {
		a.row("Hook", "%.1f ms median, %.1f ms at the 95th percentile, over %s", r.MedianMillis, r.P95Millis, phrase.Count(r.Prompts, "prompt"))
	} else {
		a.row("Hook", "no prompt since the daemon started")
	}
	a.row("Per day", "%s  %s today, over %d days", sparkline(r.PerDay), phrase.Count(r.PerDay[len(r.PerDay)-1], "recall"), len(r.PerDay))
}

func sparkline(counts []int) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	most, steps := max(1, slices.Max(counts)), len(bars)-1
	var line strings.Builder
	for _, n := range counts {
		line.WriteRune(bars[(n*steps+most-1)/most])
	}
	return line.String()
}
