package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/hookshim"
	"gander/service/osservice"
	"gander/service/setup"
)

func (a *app) service() *cobra.Command {
	cmd := &cobra.Command{Use: "service", Short: "Manage the daemon, however it was started"}
	add := func(name, short string, run func() error) {
		cmd.AddCommand(&cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error { return run() }})
	}
	add("install", "Have the OS start the daemon at login", func() error {
		outcome, err := setup.New(a.client).InstallService()
		if err != nil {
			return fmt.Errorf("%w. gander works without one: the hook starts the daemon", err)
		}
		a.printOutcome(outcome, "The service was already installed.")
		return a.start()
	})
	add("uninstall", "Remove the OS service; the hook then starts the daemon", func() error {
		outcome, err := setup.New(a.client).UninstallService()
		if err == nil {
			a.printOutcome(outcome, "No service was installed.")
		}
		return err
	})
	add("start", "Start the daemon", a.start)
	add("stop", "Stop the daemon, until the next prompt", func() error {
		running, err := daemon.Stop(a.client)
		if err != nil {
			return err
		}
		did := "The daemon was not running."
		if running {
			did = "Stopped the daemon."
		}
		a.out.line("%s The next prompt starts it again; `gander pause` is the off switch.", did)
		return nil
	})
	add("restart", "Stop the daemon and start it", func() error {
		if _, err := daemon.Stop(a.client); err != nil {
			return err
		}
		return a.start()
	})
	cmd.AddCommand(&cobra.Command{
		Use: "supervise INSTALLED.JSON", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			paths := hookshim.Paths{Data: filepath.Dir(args[0])}
			in := hookshim.ReadInstallation(paths)
			installed := func() bool { return hookshim.ReadInstallation(paths).Program != "" } // uninstall may have had to kill it
			return osservice.SuperviseWhile(installed, in.Program, append([]string{"daemon"}, in.Env.Args()...))
		},
	})
	return cmd
}

func (a *app) start() error {
	err := a.ready()
	if err == nil {
		a.out.line("The daemon is running.")
	}
	return err
}
