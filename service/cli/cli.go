// Package cli is the gander program's commands. Each parses its flags, makes
// one call and prints. Results go to stdout and the rest to stderr. The exit
// status is 0 for success, 1 for failure and 2 for usage.
package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gander/hookshim"
)

// callLimit is how long a command waits for an answer that should be quick.
const callLimit = 30 * time.Second

func soon() time.Time { return time.Now().Add(callLimit) }

// app is what the commands share.
type app struct {
	out, err *printer
	json     bool
	env      []string // from --env, in place of the process's
	client   *hookshim.Client
	started  bool // the command line was understood
}

// exitStatus ends the program with a status, having said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// Main runs the gander program and returns its exit status.
func Main(args []string) int {
	a := &app{out: newPrinter(os.Stdout), err: newPrinter(os.Stderr)}
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "goose" { // started through a link
		args = append([]string{"goose"}, args...)
	}
	root := a.root()
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	} else if err == nil {
		return 0
	}
	a.err.line("gander: %s", err)
	if _, misused := errors.AsType[usageError](err); misused || !a.started {
		a.err.line("Run `%s --help` for usage.", cmd.CommandPath())
		return 2
	}
	return 1
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "gander",
		Short:         "A memory for goose",
		Long:          "gander keeps goose's history in a warm index and, at each prompt, hands goose\nthe earlier work that bears on it, or nothing. Start with `gander install`.",
		Version:       hookshim.Version,
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.connect() },
	}
	root.PersistentFlags().StringArrayVar(&a.env, "env", nil, "a path variable, as install writes them")
	_ = root.PersistentFlags().MarkHidden("env") // it was just defined
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, c := range commands {
			c.GroupID = title
			root.AddCommand(c)
		}
	}
	group("Set up", a.install(), a.uninstall(), a.goose(), a.shellInit())
	group("Check", a.status(), a.doctor(), a.log(), a.view(), a.demo())
	group("Ask the history", a.search(), a.sessions(), a.show(), a.blame(), a.how(), a.fix())
	group("Continue in goose", a.resume(), a.handoff())
	group("Steer", a.remember(), a.mute(), a.forget(), a.pause(), a.unpause(), a.guard(), a.project())
	group("The daemon", a.daemon(), a.service(), a.index())
	root.AddCommand(a.mcp(), a.version(), a.withdraw())
	root.InitDefaultCompletionCmd()
	for _, c := range root.Commands() {
		if c.HasSubCommands() { // or a mistyped subcommand would print help and succeed
			c.Args, c.RunE = cobra.NoArgs, func(c *cobra.Command, _ []string) error {
				var names []string
				for _, sub := range c.Commands() {
					if sub.IsAvailableCommand() {
						names = append(names, sub.Name())
					}
				}
				return usagef("%s needs one of: %s", c.Name(), strings.Join(names, ", "))
			}
		}
	}
	return root
}

// connect resolves the paths. A shell that names no other history gets the one
// that was named at install.
func (a *app) connect() (err error) {
	a.started = true
	env := hookshim.Env(a.env)
	if env == nil {
		env = hookshim.ProcessEnv()
	}
	if a.client, err = hookshim.NewClient(env); err != nil || a.env != nil {
		return err
	}
	installed := hookshim.ReadInstallation(a.client.Paths).Env
	if len(env.Overrides()) == 0 {
		env = slices.Concat(env, installed.Overrides())
	}
	a.client.Env = slices.Concat(env, slices.DeleteFunc(installed.OfAgents(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return env.Get(name) != ""
	}))
	return nil
}

// call runs a quick operation, once the daemon is ready.
func call[Request, Reply any](a *app, op hookshim.Op[Request, Reply], request Request) (reply Reply, err error) {
	if err := a.ready(); err != nil {
		return reply, err
	}
	return op.Call(a.client, soon(), request)
}

// reports gives a command --json.
func (a *app) reports(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON")
	return cmd
}

// report prints a value as JSON if that was asked for, and otherwise calls text.
func (a *app) report(value any, text func()) error {
	if a.json {
		return a.out.json(value)
	}
	text()
	return nil
}

func (a *app) version() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.report(struct {
				Version string `json:"version"`
			}{hookshim.Version}, func() { a.out.line("gander %s", hookshim.Version) })
		},
	})
}
