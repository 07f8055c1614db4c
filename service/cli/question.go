package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
	"gander/service/setup"
)

// asking is the flags that all questions to the history share.
type asking struct {
	all                   bool
	project, since, agent string
	limit                 int
}

// asks makes a command that puts its arguments to the history.
func (a *app) asks(cmd *cobra.Command, what string, answer func(daemon.Question) error) *cobra.Command {
	var flags asking
	cmd.Args = needs(what)
	cmd.Flags().BoolVar(&flags.all, "all", false, "look in every project")
	cmd.Flags().StringVar(&flags.project, "project", "", "look in the project of this `DIR`, not the current one")
	cmd.Flags().StringVar(&flags.since, "since", "", sinceUsage)
	cmd.Flags().StringVar(&flags.agent, "agent", "", "only the sessions of `AGENT`: goose, "+strings.Join(recall.OtherAgents(), ", "))
	cmd.Flags().IntVarP(&flags.limit, "limit", "n", 10, "show at most `N` results")
	_ = cmd.MarkFlagDirname("project") // it was just defined
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; if that is part of %s, put the whole in quotes, or after --", err, what)
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		q, err := a.question(flags, args)
		if err != nil {
			return err
		}
		return answer(q)
	}
	return a.reports(cmd)
}

func (a *app) question(flags asking, args []string) (q daemon.Question, err error) {
	q = daemon.Question{All: flags.all, Limit: flags.limit}
	switch {
	case flags.all && flags.project != "":
		return q, errAllAndProject
	case flags.limit < 1 || flags.limit > daemon.MaxLimit:
		return q, usagef("--limit is %d: give a number from 1 to %d", flags.limit, daemon.MaxLimit)
	}
	if q.Agent, err = a.agentOf(flags.agent); err != nil {
		return q, err
	}
	if q.Since, err = sinceOf(flags.since); err != nil {
		return q, err
	}
	if q.Text, err = textOf(args); err != nil {
		return q, err
	}
	if len(q.Text) > hookshim.MaxPrompt {
		q.Text = q.Text[:hookshim.MaxPrompt]
		a.err.line("Only the first %d KiB are searched for.", hookshim.MaxPrompt>>10)
	}
	q.Dir, err = a.folder(flags.project)
	return q, err
}

// agentOf reads --agent, which may not have been given.
func (a *app) agentOf(flag string) (string, error) {
	agents, err := settings.Agents(flag)
	switch {
	case err != nil:
		return "", usagef("--agent: %v, or goose", err)
	case strings.Contains(flag, ","):
		return "", usagef("--agent takes one agent")
	case flag == "":
		return "", nil
	case len(agents) == 0:
		return recall.Goose, nil
	case !slices.Contains(setup.New(a.client).Settings().Sources, agents[0]):
		a.err.line("gander does not read %s: `gander install --sources %[1]s` turns that on.", agents[0])
	}
	return agents[0], nil
}

const sinceUsage = "only since `WHEN`: 2026-03-01, 12h, 3d, 2w, 6mo, yesterday"

// sinceOf reads --since, which may not have been given.
func sinceOf(flag string) (since time.Time, err error) {
	if flag == "" {
		return since, nil
	}
	if since, err = recall.ParseSince(flag, time.Now()); err != nil {
		return since, usagef("--since: %w", err)
	}
	return since, nil
}

// answered prints an answer and its caveats. With history unread, finding
// nothing is a failure and not a result.
func (a *app) answered(reply any, found int, caveats daemon.Caveats, none string, text func()) error {
	if caveats.Error != "" && found == 0 {
		return fmt.Errorf("%s\nRun `gander doctor`", caveats.Error)
	}
	if err := a.report(reply, text); err != nil {
		return err
	}
	if found == 0 && caveats.Project != "" {
		a.err.line("%s in %s.", none, a.tilde(caveats.Project))
	} else if found == 0 {
		a.err.line("%s.", none)
	}
	if p := caveats.Indexing; p != nil {
		a.err.line("Still indexing (%d of %d sessions), so there may be more. `gander index` waits for it.", p.Done, p.Total)
	}
	if caveats.Error != "" {
		a.err.line("There may be more: %s", caveats.Error)
	}
	return nil
}
