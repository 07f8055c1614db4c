package cli

import (
	"gander/service/setup"
)

func (a *app) commitGuards(dir string, dryRun bool) error {
	dir, err := a.existingFolder(dir)
	if err != nil {
		return err
	}
	team := setup.New(a.client).Team(dir)
	outcome, err := team.Install(dryRun)
	if err != nil {
		return err
	}
	if dryRun {
		return a.report(outcome, func() { a.printDiffs(outcome) })
	}
	return a.report(outcome, func() {
		a.printOutcome(outcome, "The project's rules were already written.")
		a.out.line("Commit these for your team. goose loads them only when it is started in %s itself,\nand they do nothing for anyone without gander-hook on PATH.", a.tilde(team.Root))
	})
}

func (a *app) uncommitGuards(dir string) error {
	dir, err := a.existingFolder(dir)
	if err != nil {
		return err
	}
	outcome, err := setup.New(a.client).Team(dir).Uninstall()
	if err != nil {
		return err
	}
	return a.report(outcome, func() { a.printOutcome(outcome, "The project has no gander-guard plugin.") })
}
