package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/install"
	"gander/recall"
	"gander/service/internal/phrase"
	"gander/service/setup"
)

func (a *app) install() *cobra.Command {
	var noService, dryRun bool
	var project string
	var sources []string
	cmd := a.reports(&cobra.Command{
		Use: "install [goose]", Short: "Wire gander into goose, start it and index the history",
		Args: onlyGoose, ValidArgs: []string{"goose"},
		RunE: func(*cobra.Command, []string) error {
			agents, err := settings.Agents(sources...)
			switch {
			case err != nil:
				return usagef("--sources: %v", err)
			case project != "" && len(agents) > 0:
				return usagef("--sources and --project exclude each other")
			case project != "":
				return a.commitGuards(project, dryRun)
			}
			if a.env == nil {
				a.client.Env = hookshim.ProcessEnv() // the paths in force now, not those of the last install
			}
			s := setup.New(a.client)
			outcome, err := s.Install(!noService, dryRun)
			if err != nil {
				return err
			}
			if len(agents) > 0 {
				changes, err := s.AddSources(agents, dryRun)
				if outcome.Changes = append(outcome.Changes, changes...); err != nil {
					return err
				}
			}
			if outcome.Notes = append(outcome.Notes, s.AgentNotes()...); dryRun {
				return a.report(outcome, func() { a.printDiffs(outcome) })
			}
			return a.finishInstall(s, outcome)
		},
	})
	cmd.Flags().BoolVar(&noService, "no-service", false, "install no OS service; the hook starts the daemon")
	cmd.Flags().StringVar(&project, "project", "", "only write the guard rules of the project in `DIR` into it, for a team to commit")
	cmd.Flags().StringSliceVar(&sources, "sources", nil, "also recall the history of the agents in `LIST`: "+strings.Join(recall.OtherAgents(), ","))
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the changes as a diff, and make none")
	return cmd
}

func onlyGoose(_ *cobra.Command, args []string) error {
	if len(args) > 1 || len(args) == 1 && args[0] != "goose" {
		return errors.New("goose is the only agent that gander is wired into: `gander install --sources LIST` has it read the history of others")
	}
	return nil
}

func (a *app) finishInstall(s setup.Setup, outcome setup.Outcome) error {
	index, indexErr := a.catchUp(daemon.Index{})
	findings := s.CheckWiring(a.home())
	err := a.report(struct {
		setup.Outcome
		Index    recall.Status     `json:"index"`
		Findings []install.Finding `json:"findings"`
	}{outcome, index, findings}, func() {
		a.printOutcome(outcome, "gander was already installed; nothing changed.")
		if indexErr == nil {
			a.out.line("Indexed %s.", summary(index))
		}
		a.printFindings(findings)
		a.out.line("\nTry:\n" +
			"  goose                   ask about something you solved before; each new hit\n" +
			"                          changes the system prompt, which costs the prompt cache\n" +
			"  gander goose            the same at no cost to the cache; `gander init --help`\n" +
			"                          shows how to make it the default\n" +
			"  gander log              see what was recalled, and why\n" +
			"  gander search WORDS     look for yourself")
	})
	return errors.Join(err, indexErr)
}

func (a *app) printOutcome(outcome setup.Outcome, unchanged string) {
	for _, c := range outcome.Changes {
		a.out.line("%s %s %s", c.Action, a.tilde(c.Path), a.out.paint(faint, "("+c.What+")"))
	}
	if len(outcome.Changes) == 0 {
		a.out.line("%s", unchanged)
	}
	for _, note := range outcome.Notes {
		a.out.line("%s", note)
	}
}

func (a *app) printDiffs(outcome setup.Outcome) {
	for _, c := range outcome.Changes {
		a.out.line("%s", strings.TrimSuffix(c.Diff(), "\n"))
	}
	for _, note := range outcome.Notes {
		a.err.line("%s", note)
	}
	a.err.line("Dry run: %s would change.", phrase.Count(len(outcome.Changes), "file"))
}

func (a *app) uninstall() *cobra.Command {
	var purge bool
	var project string
	cmd := a.reports(&cobra.Command{
		Use: "uninstall", Short: "Undo install", Args: onlyGoose,
		RunE: func(*cobra.Command, []string) error {
			if project != "" {
				return a.uncommitGuards(project)
			}
			outcome, err := setup.New(a.client).Uninstall(purge)
			if err != nil {
				return err
			}
			return a.report(outcome, func() { a.printOutcome(outcome, "gander was not installed.") })
		},
	})
	cmd.Flags().StringVar(&project, "project", "", "only remove what install --project wrote in `DIR`")
	cmd.Flags().BoolVar(&purge, "purge", false, "also remove notes, the forget list, settings and guard rules")
	return cmd
}
