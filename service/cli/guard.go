package cli

import (
	"cmp"
	"strconv"

	"github.com/spf13/cobra"

	"gander/hookshim/guard"
	"gander/recall/project"
	"gander/service/setup"
)

const guardLimits = "A rule prevents slips. It is not a sandbox: a command can be spelled another way,\nand goose shows no hook what a subagent runs."

func (a *app) guard() *cobra.Command {
	cmd := &cobra.Command{Use: "guard", Short: "Refuse commands or writes that match a rule", Long: guardLimits}
	cmd.AddCommand(a.guardAdd(), a.guardList(), a.guardRemove())
	return cmd
}

func (a *app) guardAdd() *cobra.Command {
	var rule guard.Rule
	var all bool
	var dir string
	cmd := a.reports(&cobra.Command{
		Use: "add", Short: "Add a rule for this project", Long: guardLimits, Args: cobra.NoArgs,
		Example: "  gander guard add --command 'git commit.*--no-verify' --reason 'Let the hooks run'\n  gander guard add --all --path '.env*' --reason 'Ask before changing secrets'",
		RunE: func(*cobra.Command, []string) (err error) {
			if err := rule.Check(); err != nil {
				return usageError{err}
			}
			if all && dir != "" {
				return errAllAndProject
			}
			if !all {
				if dir, err = a.existingFolder(dir); err != nil {
					return err
				}
				rule.Project = project.Innermost(dir, a.home()) // a glob starts at the root that the user is in
			}
			wiring := setup.New(a.client).Wiring
			if rule, err = wiring.AddGuard(rule.Portable()); err != nil {
				return err
			}
			if !wiring.Installed() {
				a.err.line("gander is not wired into goose, so the rule does nothing until `gander install`.")
			}
			return a.report(rule, func() {
				a.printRule("Added rule ", rule)
				a.out.line("%s", guardLimits)
				if rule.FailClosed {
					a.out.line("From goose's next start, if the hook breaks, goose refuses every tool in every project.")
				}
			})
		},
	})
	cmd.Flags().StringVar(&rule.Command, "command", "", "refuse shell commands that match this `REGEXP`")
	cmd.Flags().StringVar(&rule.Path, "path", "", "refuse writes and edits to files that match this `GLOB`")
	cmd.Flags().StringVar(&rule.Reason, "reason", "", "the `TEXT` that the model is told")
	cmd.Flags().BoolVar(&rule.FailClosed, "fail-closed", false, "refuse every tool when the hook itself breaks")
	cmd.Flags().BoolVar(&all, "all", false, "for every project")
	cmd.Flags().StringVar(&dir, "project", "", "for the project of this `DIR`, not the current one")
	return cmd
}

func (a *app) printRule(lead string, r guard.Rule) {
	kind, closed := "command", ""
	if r.Path != "" {
		kind = "path"
	}
	if r.FailClosed {
		closed = ", fails closed"
	}
	a.out.line("%s%d  %s %s  (%s%s)\n  %s", lead, r.ID, kind, a.out.paint(bold, cmp.Or(r.Command, r.Path)), a.scope(r.Project), closed, r.Reason)
}

func (a *app) guardList() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "list", Short: "List your rules, of every project", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			file, err := guard.Load(a.client.Paths.Guards())
			if err != nil {
				return err
			}
			return a.report(struct {
				Rules []guard.Rule `json:"rules"`
			}{file.Rules}, func() {
				for _, rule := range file.Rules {
					a.printRule("", rule)
				}
				if len(file.Rules) == 0 {
					a.err.line("No guard rules.")
				}
			})
		},
	})
}

func (a *app) guardRemove() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "remove N", Short: "Remove a rule", Args: needsOne("a rule's number"),
		RunE: func(_ *cobra.Command, args []string) error {
			id, err := strconv.Atoi(args[0])
			if err != nil {
				return usagef("%q is not a rule's number: `gander guard list` shows them", args[0])
			}
			rule, err := setup.New(a.client).Wiring.RemoveGuard(id)
			if err != nil {
				return err
			}
			return a.report(rule, func() { a.printRule("Removed rule ", rule) })
		},
	})
}
