package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

func (a *app) sessions() *cobra.Command {
	cmd := a.asks(&cobra.Command{
		Use: "sessions", Short: "List sessions, newest first, with what is still open",
		Example: "  gander sessions --since yesterday\n  gander sessions --all -n 30",
	}, "", func(q daemon.Question) error {
		reply, err := call(a, daemon.SessionsOp, q)
		if err != nil {
			return err
		}
		return a.answered(reply, len(reply.Sessions), reply.Caveats, "No sessions", func() {
			for _, s := range reply.Sessions {
				a.printListed(s, q.All)
			}
		})
	})
	cmd.Args = cobra.NoArgs
	cmd.SetFlagErrorFunc(nil)
	return cmd
}

func (a *app) printListed(s recall.Listed, withProject bool) {
	var marks []string
	if withProject {
		marks = append(marks, a.tilde(s.Project))
	}
	if standing := s.Standing(); standing != "" {
		marks = append(marks, standing)
	}
	if len(marks) > 0 {
		a.out.line("%s  %s  %s  %s", a.out.paint(bold, s.ID), phrase.Date(s.Time), a.out.paint(faint, strings.Join(marks, ", ")), s.Title)
	} else {
		a.out.line("%s  %s  %s", a.out.paint(bold, s.ID), phrase.Date(s.Time), s.Title)
	}
	for _, line := range s.Lines() {
		a.out.line("   %s", line)
	}
}

// named returns the ref that an argument means, and the id. Only `last` needs the daemon.
func (a *app) named(arg string) (ref, id string, err error) {
	if arg != recall.Last {
		return arg, arg, nil
	}
	dir, err := a.folder("")
	if err != nil {
		return "", "", err
	}
	last, err := call(a, daemon.LastOp, daemon.Question{Dir: dir})
	return last.Ref, last.ID, err
}
