package setup

import (
	"cmp"

	"gander/install"
	"gander/recall/project"
)

// Team is a checkout whose guard rules are, or are to be, committed for a team.
type Team struct {
	// Root is that of the working tree, where goose must start to load the rules.
	Root    string
	project string
	wiring  install.Wiring
}

// Team finds the checkout that a folder is in.
func (s Setup) Team(dir string) Team {
	name, root := project.Innermost(dir, s.Client.Env.Get("HOME")), project.Real(dir)
	if root != name {
		root = cmp.Or(project.Checkout(root), name)
	}
	return Team{root, name, s.Wiring}
}

// Install writes the project's rules into the checkout, or in a dry run only
// says what that would change.
func (t Team) Install(dryRun bool) (Outcome, error) {
	plan, err := t.wiring.CommitGuards(t.Root, t.project)
	if err != nil {
		return Outcome{}, err
	}
	if dryRun {
		return OutcomeOf(plan), nil
	}
	return OutcomeOf(plan), plan.Apply()
}

// Uninstall is the inverse of Install.
func (t Team) Uninstall() (Outcome, error) {
	plan, err := install.UncommitGuards(t.Root)
	if err != nil {
		return Outcome{}, err
	}
	return OutcomeOf(plan), plan.Apply()
}
