package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

func (a *app) blame() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "blame PATH", Short: "Show which sessions changed or discussed a file, and why",
	}, "a path", func(q daemon.Question) error {
		reply, err := call(a, daemon.BlameOp, q)
		if err != nil {
			return err
		}
		return a.answered(reply, len(reply.Sessions), reply.Caveats, "No session touched that file", func() {
			for i, touch := range reply.Sessions {
				a.item(i, touch.Session, touch.Lines(), "")
			}
		})
	})
}

func (a *app) how() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "how COMMAND", Short: "Show the invocations of a command that worked here",
		Example: "  gander how docker\n  gander how 'go test -race'",
	}, "a command, or words from one", func(q daemon.Question) error {
		reply, err := call(a, daemon.HowOp, q)
		if err != nil {
			return err
		}
		return a.answered(reply, len(reply.Commands), reply.Caveats, "No such command has worked", func() {
			for _, c := range reply.Commands {
				a.out.line("%s\n  %s", a.highlight(c.Command, q.Text), a.out.paint(faint, "worked "+phrase.Count(c.Times, "time")+", last in "+c.ID+" on "+phrase.Date(c.Time)))
			}
		})
	})
}

func (a *app) fix() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "fix ERROR", Short: "Show what was done when an error went away",
		Example: "  gander fix 'connection refused'\n  make 2>&1 | gander fix -",
	}, "an error message", func(q daemon.Question) error {
		reply, err := call(a, daemon.FixOp, q)
		if err != nil {
			return err
		}
		return a.answered(reply, len(reply.Fixes), reply.Caveats, "No fix is known for that error", func() {
			for i, fix := range reply.Fixes {
				a.item(i, fix.Session, fix.Lines(), "")
			}
		})
	})
}

// item prints the i-th of a list of sessions, with lines that each start with
// a label. Words of query are highlighted.
func (a *app) item(i int, s recall.Session, lines []string, query string) {
	if i > 0 {
		a.out.line("")
	}
	a.out.line("%s  %s  %s  %s", a.out.paint(bold, s.ID), phrase.Date(s.Time), a.out.paint(faint, a.tilde(s.Project)), s.Title)
	for _, line := range lines {
		label, text, _ := strings.Cut(line, " ")
		a.out.line("  %s %s", a.out.paint(faint, label), a.highlight(text, query))
	}
}
