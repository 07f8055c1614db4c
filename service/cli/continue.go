package cli

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gander/daemon"
	"gander/recall"
	"gander/recall/history"
	"gander/service/internal/resume"
	"gander/service/setup"
)

func (a *app) resume() *cobra.Command {
	return &cobra.Command{
		Use: "resume ID", Short: "Resume a session, or `last`, in its own agent and folder", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			_, id, err := a.named(args[0])
			if err != nil {
				return err
			}
			start, err := resume.Session(history.LiveDatabase(a.client.Env.Get), id)
			if err != nil && len(setup.New(a.client).Settings().Sources) > 0 {
				return a.resumeElsewhere(id, err)
			}
			if err != nil {
				return err
			}
			return a.runGoose(start.Dir, start.Args...)
		},
	}
}

// resumeElsewhere is for a session that goose cannot resume, for some reason.
func (a *app) resumeElsewhere(id string, reason error) error {
	t, err := call(a, daemon.ShowOp, daemon.Question{Text: id, All: true})
	if err != nil {
		return err
	} else if t.Agent == recall.Goose {
		return reason
	}
	status, err := resume.InOwnAgent(t)
	if err != nil {
		return err
	}
	return exitStatus(status)
}

func (a *app) handoff() *cobra.Command {
	var only bool
	cmd := a.reports(&cobra.Command{
		Use: "handoff ID", Short: "Start a new goose session from a digest of an old one, or of `last`", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			ref, _, err := a.named(args[0])
			if err != nil {
				return err
			}
			digest, err := call(a, daemon.DigestOp, daemon.Question{Text: ref, All: true})
			if err != nil {
				return err
			}
			if only || a.json {
				return a.report(digest, func() { a.out.line("%s", digest.Text) })
			}
			start := resume.FromDigest(digest, term.IsTerminal(int(os.Stdin.Fd())))
			if start.Dir == "" {
				a.err.line("The session's folder, %s, is gone, so goose starts here.", digest.Dir)
			}
			return a.runGoose(start.Dir, start.Args...)
		},
	})
	cmd.Flags().BoolVar(&only, "print", false, "only print the digest")
	return cmd
}
