package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/daemon/process"
)

// switches makes pause or unpause. flip gets the project, or "" for everything.
func (a *app) switches(cmd *cobra.Command, flip func(project string) error) *cobra.Command {
	var dir string
	cmd.Flags().StringVar(&dir, "project", "", "only the project of this `DIR`")
	cmd.Args, cmd.RunE = cobra.NoArgs, func(*cobra.Command, []string) (err error) {
		if dir != "" {
			if dir, err = a.projectOf(dir); err != nil {
				return err
			}
		}
		return flip(dir)
	}
	return cmd
}

func (a *app) pause() *cobra.Command {
	return a.switches(&cobra.Command{Use: "pause", Short: "Switch recall off; guard rules still hold"}, func(project string) error {
		paths := a.client.Paths
		if err := errors.Join(process.MakePrivate(paths.PauseDir()), os.WriteFile(paths.PauseFile(project), []byte(project), 0o600)); err != nil {
			return err
		}
		if _, err := daemon.ClearOp.Ask(a.client, soon(), daemon.None{}); err != nil {
			if err := daemon.Files(a.client.Env, paths).Withdraw(); err != nil {
				return err
			}
		}
		a.out.line("Paused for %s, until `gander unpause`.", a.scope(project))
		return nil
	})
}

func (a *app) unpause() *cobra.Command {
	return a.switches(&cobra.Command{Use: "unpause", Short: "Switch recall on again"}, func(project string) error {
		paths, switched := a.client.Paths, a.client.Paths.PauseDir()
		if project != "" {
			if switched = paths.PauseFile(project); paths.Paused() {
				return errors.New("everything is paused: run `gander unpause`, then pause other projects with --project")
			}
		}
		if err := os.RemoveAll(switched); err != nil {
			return err
		}
		a.out.line("Recall is on for %s.", a.scope(project))
		return nil
	})
}
