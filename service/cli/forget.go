package cli

import (
	"bufio"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"gander/daemon"
	"gander/recall"
	"gander/recall/project"
	"gander/service/internal/phrase"
)

func (a *app) forget() *cobra.Command {
	var dir string
	var dryRun bool
	cmd := a.reports(&cobra.Command{
		Use: "forget ID", Short: "Remove a session, or a project, from all of gander's files",
		RunE: func(_ *cobra.Command, args []string) (err error) {
			var request daemon.Forget
			switch {
			case len(args) == 1 && args[0] != "" && dir == "":
				request.Ref = args[0]
			case len(args) == 0 && dir != "" && dryRun:
				if request.Dir, err = a.folder(dir); err != nil {
					return err
				}
			case len(args) == 0 && dir != "":
				if request.Dir, err = a.projectToForget(dir); err != nil {
					return err
				}
			default:
				return usagef("forget needs one session id, or --project DIR")
			}
			if dryRun {
				return a.wouldForget(request)
			}
			if err := a.ready(); err != nil {
				return err
			}
			done, err := daemon.ForgetOp.Call(a.client, time.Time{}, request)
			if err != nil {
				return err
			}
			for _, ref := range done.Others {
				a.err.line("An older session had this id, and was kept: gander forget %s", ref)
			}
			return a.report(done, func() {
				what := phrase.Count(len(done.Sessions), "session") + " and " + phrase.Count(done.Notes, "note")
				if done.Project != "" {
					what += " of " + a.tilde(done.Project)
				}
				a.out.line("Forgot %s.", what)
				a.out.line("goose's own store is untouched, with any recalls that goose saved in it.")
				if slices.ContainsFunc(done.Sessions, isOtherAgents) {
					a.out.line("So are the other agents' own transcripts.")
				}
			})
		},
	})
	cmd.Flags().StringVar(&dir, "project", "", "forget the sessions and notes of the project of this `DIR`")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only say what would go")
	return cmd
}

func (a *app) wouldForget(request daemon.Forget) error {
	loss, err := call(a, daemon.WouldForgetOp, request)
	if err != nil {
		return err
	}
	return a.report(loss, func() { a.out.line("This would go:\n  %s", strings.Join(phrase.Loss(loss), "\n  ")) })
}

// projectToForget resolves a folder, which may be gone. At a terminal it asks
// first if the folder is only part of the project that would be forgotten.
func (a *app) projectToForget(dir string) (string, error) {
	dir, err := a.folder(dir)
	name := project.Of(dir, a.home())
	if err != nil || name == project.Real(dir) || !a.err.terminal || !term.IsTerminal(int(os.Stdin.Fd())) {
		return dir, err
	}
	a.err.line("%s belongs to %s. Forget all of that project's sessions and notes, for good? [y/N]", a.tilde(dir), a.tilde(name))
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is no
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return "", errors.New("nothing was forgotten: `gander forget ID` takes one session")
	}
	return dir, nil
}

func isOtherAgents(ref string) bool {
	agent, _ := recall.SplitID(ref)
	return agent != recall.Goose
}
