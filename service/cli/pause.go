package cli

import (
	"github.com/spf13/cobra"

	"gander/service/setup"
)

// switches makes pause or unpause. done is told the project's name.
func (a *app) switches(cmd *cobra.Command, flip func(s setup.Setup, project string) error, done string) *cobra.Command {
	var dir string
	cmd.Flags().StringVar(&dir, "project", "", "only the project of this `DIR`")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(*cobra.Command, []string) (err error) {
		var project string // all
		if dir != "" {
			if project, err = a.projectOf(dir); err != nil {
				return err
			}
		}
		if err := flip(setup.New(a.client), project); err != nil {
			return err
		}
		a.out.line(done, a.scope(project))
		return nil
	}
	return cmd
}

func (a *app) pause() *cobra.Command {
	return a.switches(&cobra.Command{Use: "pause", Short: "Switch recall off; guard rules still hold"}, setup.Setup.Pause, "Paused for %s, until `gander unpause`.")
}

func (a *app) unpause() *cobra.Command {
	return a.switches(&cobra.Command{Use: "unpause", Short: "Switch recall on again"}, setup.Setup.Unpause, "Recall is on for %s.")
}
