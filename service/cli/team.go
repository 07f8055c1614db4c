package cli

import (
	"gander/install"
	"gander/recall/project"
	"gander/service/setup"
)

// checkout is the root of the working tree that dir is in, and its project.
func (a *app) checkout(dir string) (root, name string, err error) {
	if name, err = a.projectOf(dir); err != nil {
		return "", "", err
	}
	root, _ = a.folder(dir) // projectOf has resolved it
	if root = project.Real(root); root != name {
		root = project.Checkout(root)
	}
	return root, name, nil
}

func (a *app) commitGuards(dir string, dryRun bool) error {
	root, name, err := a.checkout(dir)
	if err != nil {
		return err
	}
	plan, err := setup.New(a.client).Wiring.CommitGuards(root, name)
	if err != nil {
		return err
	}
	outcome := setup.OutcomeOf(plan)
	if dryRun {
		return a.report(outcome, func() { a.printDiffs(outcome) })
	}
	if err := plan.Apply(); err != nil {
		return err
	}
	return a.report(outcome, func() {
		a.printOutcome(outcome, "The project's rules were already written.")
		a.out.line("Commit these for your team. goose loads them only when it is started in %s itself,\nand they do nothing for anyone without gander-hook on PATH.", a.tilde(root))
	})
}

func (a *app) uncommitGuards(dir string) error {
	root, _, err := a.checkout(dir)
	if err != nil {
		return err
	}
	plan, err := install.UncommitGuards(root)
	if err == nil {
		err = plan.Apply()
	}
	if err != nil {
		return err
	}
	return a.report(setup.OutcomeOf(plan), func() { a.printOutcome(setup.OutcomeOf(plan), "The project has no gander-guard plugin.") })
}
