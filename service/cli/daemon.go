package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/daemon/mcpserver"
	"gander/service/setup"
)

func (a *app) daemon() *cobra.Command {
	return &cobra.Command{
		Use: "daemon", Short: "Run the daemon in the foreground", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			signal.Ignore(syscall.SIGPIPE) // its log may outlive its console
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			if err := setup.New(a.client).Wiring.UpdateHooks(); err != nil {
				a.err.line("gander: %s", err) // doctor reports it too
			}
			err := daemon.Run(ctx, a.client.Env, os.Stderr, a.err.colour)
			if errors.Is(err, daemon.ErrRunning) {
				a.err.line("gander: %s", err)
				return nil
			}
			return err
		},
	}
}

func (a *app) mcp() *cobra.Command {
	return &cobra.Command{
		Use: "mcp", Short: "Serve the history to goose over MCP, on stdio", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.client.Wired = a.env != nil
			return mcpserver.Serve(cmd.Context(), a.client)
		},
	}
}

// withdraw is what the shim runs when the daemon does not answer.
func (a *app) withdraw() *cobra.Command {
	return &cobra.Command{
		Use: "withdraw", Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return delivery.NewFiles(a.client.Env, a.client.Paths).Withdraw()
		},
	}
}
