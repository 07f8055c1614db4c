package cli

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/daemon/process"
)

func (a *app) pause() *cobra.Command {
	return &cobra.Command{
		Use: "pause", Short: "Switch recall off; guard rules still hold", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			paths := a.client.Paths
			if err := errors.Join(process.MakePrivate(paths.Data), os.WriteFile(paths.PauseFile(), nil, 0o600)); err != nil {
				return err
			}
			if _, err := daemon.ClearOp.Ask(a.client, soon(), daemon.None{}); err != nil {
				if err := daemon.Files(a.client.Env, paths).Withdraw(); err != nil {
					return err
				}
			}
			a.out.line("Paused: goose gets no recall until `gander unpause`.")
			return nil
		},
	}
}

func (a *app) unpause() *cobra.Command {
	return &cobra.Command{
		Use: "unpause", Short: "Switch recall on again", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := os.Remove(a.client.Paths.PauseFile()); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			a.out.line("Recall is on.")
			return nil
		},
	}
}
