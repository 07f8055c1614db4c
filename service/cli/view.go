package cli

import (
	"context"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/sourcegraph/conc"
	"github.com/spf13/cobra"

	"gander/service/internal/view"
)

// viewing is the flags of what serves pages.
type viewing struct {
	noOpen bool
	port   int
}

func (v *viewing) define(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&v.noOpen, "no-open", false, "only print the address")
	cmd.Flags().IntVar(&v.port, "port", 0, "listen on port `N` of 127.0.0.1, not on any free one")
}

func (v viewing) check() error {
	if v.port < 0 || v.port > math.MaxUint16 {
		return usagef("--port is %d: give a number from 1 to %d", v.port, math.MaxUint16)
	}
	return nil
}

func (a *app) view() *cobra.Command {
	var flags viewing
	cmd := &cobra.Command{
		Use: "view", Short: "See the memory in a browser, and steer it", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := flags.check(); err != nil {
				return err
			}
			dir, err := a.folder("")
			if err != nil {
				return err
			}
			if err := a.ready(); err != nil {
				return err
			}
			ctx, stop := untilInterrupted()
			defer stop()
			return a.serve(ctx, view.Config{Client: a.client, Dir: dir}, flags)
		},
	}
	flags.define(cmd)
	return cmd
}

func untilInterrupted() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (a *app) serve(ctx context.Context, config view.Config, flags viewing) error {
	config.Port = flags.port
	server, err := view.Listen(config)
	if err != nil {
		return err
	}
	a.out.line("%s", server.Address())
	a.err.line("Whoever has that address can read and change gander's memory. Ctrl-C stops this.")
	ctx, stop := context.WithCancel(ctx)
	var opening conc.WaitGroup
	defer opening.Wait()
	defer stop()
	if !flags.noOpen {
		opening.Go(func() { server.Open(ctx, func(err error) { a.err.line("Open the address yourself: %s", err) }) })
	}
	return server.Serve(ctx)
}
