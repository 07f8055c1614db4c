package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon/delivery"
	"gander/service/wrapper"
)

func (a *app) goose() *cobra.Command {
	return &cobra.Command{
		Use: "goose [ARGS…]", Short: "Run goose with recall that keeps the prompt cache", DisableFlagParsing: true,
		RunE: func(_ *cobra.Command, args []string) error { return a.runGoose("", args...) },
	}
}

func (a *app) runGoose(dir string, args ...string) error {
	status, err := wrapper.Run(delivery.NewFiles(a.client.Env, a.client.Paths), a.home(), dir, args, os.Stderr)
	if err != nil {
		return err
	}
	return exitStatus(status)
}

func (a *app) shellInit() *cobra.Command {
	return &cobra.Command{
		Use: "init bash|zsh|fish|powershell", Short: "Print a shell function that makes goose use the wrapper",
		Long: `Print a shell function that makes plain goose go through ` + "`gander goose`" + `.
No file is edited. Add the line for your shell to its startup file:

  bash        eval "$(gander init bash)"
  zsh         eval "$(gander init zsh)"
  fish        gander init fish | source
  powershell  gander init powershell | Out-String | Invoke-Expression`,
		ValidArgs: wrapper.Shells(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(wrapper.Shells(), args[0]) {
				return usagef("init needs one of: %s", strings.Join(wrapper.Shells(), ", "))
			}
			a.out.indented("", wrapper.Function(args[0]))
			return nil
		},
	}
}
