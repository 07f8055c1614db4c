package cli

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gander/daemon"
	"gander/recall/history"
	"gander/service/internal/resume"
)

func (a *app) resume() *cobra.Command {
	return &cobra.Command{
		Use: "resume ID", Short: "Resume a session in goose, in its own folder", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			start, err := resume.Session(history.LiveDatabase(a.client.Env.Get), args[0])
			if err != nil {
				return err
			}
			return a.runGoose(start.Dir, start.Args...)
		},
	}
}

func (a *app) handoff() *cobra.Command {
	var only bool
	cmd := a.reports(&cobra.Command{
		Use: "handoff ID", Short: "Start a new goose session from a digest of an old one", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			digest, err := call(a, daemon.DigestOp, daemon.Question{Text: args[0], All: true})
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
