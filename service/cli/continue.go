package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gander/daemon"
	"gander/recall/history"
)

func (a *app) resume() *cobra.Command {
	return &cobra.Command{
		Use: "resume ID", Short: "Resume a session in goose, in its own folder", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			ref := args[0]
			id, _, _ := strings.Cut(ref, "@")
			store := history.NewDatabase(history.LiveDatabase(a.client.Env.Get))
			live, found, err := store.Live(id)
			_ = store.Close() // it was only read
			switch {
			case err != nil:
				return fmt.Errorf("cannot read %s: %w", store.Path(), err)
			case !found || ref != id && ref != live.Ref():
				return fmt.Errorf("session %s is not in goose's sessions.db, so goose cannot resume it: if gander still has it, `gander show %[1]s` prints it and `gander handoff %[1]s` continues from a digest", ref)
			case !isFolder(live.Dir):
				return fmt.Errorf("the session's folder, %s, is gone: make it again, or run `gander handoff %s` where the work is now", live.Dir, ref)
			}
			return a.runGoose(live.Dir, "session", "--resume", "--session-id", id)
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
			if !isFolder(digest.Dir) {
				a.err.line("The session's folder, %s, is gone, so goose starts here.", digest.Dir)
				digest.Dir = ""
			}
			goose := []string{"run", "-t", digest.Text}
			if term.IsTerminal(int(os.Stdin.Fd())) {
				goose = append(goose, "--interactive")
			}
			return a.runGoose(digest.Dir, goose...)
		},
	})
	cmd.Flags().BoolVar(&only, "print", false, "only print the digest")
	return cmd
}
