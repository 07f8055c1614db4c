package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall/store"
	"gander/service/internal/phrase"
)

func (a *app) log() *cobra.Command {
	var q daemon.LogQuestion
	var since, prompt string
	var summary bool
	cmd := a.reports(&cobra.Command{
		Use: "log", Short: "Show what recent prompts were given, or why nothing", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			trying := cmd.Flags().Changed("try")
			narrowed := slices.ContainsFunc([]string{"limit", "session", "recalled", "since", "spoke"}, cmd.Flags().Changed)
			switch {
			case trying && summary || (trying || summary) && narrowed:
				return usagef("--try and --summary each go only with --project and --json")
			case trying:
				return a.tryPrompt(prompt, q.Dir)
			case summary:
				return a.sumUp(q.Dir)
			}
			if err := a.completeLogQuestion(&q, since); err != nil {
				return err
			}
			recalls, err := a.logOf(q)
			if err != nil {
				return err
			}
			return a.report(struct {
				Recalls []store.Recall `json:"recalls"`
			}{recalls}, func() {
				if len(recalls) == 0 && q != (daemon.LogQuestion{Limit: q.Limit}) {
					a.err.line("Nothing in the log matches.")
				} else if len(recalls) == 0 {
					a.err.line("No prompt has reached gander yet. If you have used goose since installing, run `gander doctor`.")
				}
				for i := range recalls {
					a.printRecall(recalls[len(recalls)-1-i]) // the newest last, beside the shell's prompt
				}
			})
		},
	})
	cmd.Flags().IntVarP(&q.Limit, "limit", "n", 10, "show the last `N` prompts")
	cmd.Flags().StringVar(&q.Dir, "project", "", "only in the project of this `DIR`")
	cmd.Flags().StringVar(&q.Session, "session", "", "only the prompts of session `ID`, or of last")
	cmd.Flags().StringVar(&since, "since", "", sinceUsage)
	cmd.Flags().BoolVar(&q.Spoke, "spoke", false, "only where the model was given something")
	cmd.Flags().StringVar(&q.Recalled, "recalled", "", "only where the model was told of session `ID`")
	cmd.Flags().BoolVar(&summary, "summary", false, "sum the log up: how often gander spoke, and at what cost")
	cmd.Flags().StringVar(&prompt, "try", "", "show what `PROMPT` would be given in a new session, and record nothing")
	_ = cmd.MarkFlagDirname("project") // it was just defined
	return cmd
}

func (a *app) completeLogQuestion(q *daemon.LogQuestion, since string) (err error) {
	if q.Limit < 1 {
		return usagef("--limit is %d: give a number above 0", q.Limit)
	}
	if q.Since, err = sinceOf(since); err != nil {
		return err
	}
	if q.Dir != "" {
		if q.Dir, err = a.folder(q.Dir); err != nil {
			return err
		}
	}
	if q.Recalled, _, err = a.named(q.Recalled); err != nil {
		return err
	}
	q.Session, _, err = a.named(q.Session)
	return err
}

func (a *app) printRecall(r store.Recall) {
	a.out.line("%s  %s  %s  %s, %d bytes, %.1f ms", a.out.paint(bold, r.Time.Local().Format(time.DateTime)), r.SessionID,
		a.out.paint(faint, a.tilde(r.Project)), phrase.Count(len(r.Hits), "hit"), r.Bytes, r.Millis)
	if r.Prompt != "" {
		a.out.line("  > %s", strings.Join(strings.Fields(r.Prompt), " "))
	}
	a.printVerdict(r.Hits, r.Silence)
	for _, remark := range r.Remarks {
		a.out.line("  note: %s", remark)
	}
	for _, injected := range r.Injected {
		a.out.line("  %s", a.out.paint(faint, injected.Channel+":"))
		a.out.indented("    ", injected.Text)
	}
	a.out.line("")
}

func (a *app) printVerdict(hits []store.Given, silence string) {
	for _, hit := range hits {
		a.out.line("  %s %s matched: %s", a.out.paint(green, "hit"), hit.SessionID, strings.Join(hit.Words, ", "))
	}
	if silence != "" {
		a.out.line("  %s %s", a.out.paint(yellow, "silent:"), silence)
	}
}

// logOf asks in the older way if that will do, since an older daemon may still be running.
func (a *app) logOf(q daemon.LogQuestion) ([]store.Recall, error) {
	if q == (daemon.LogQuestion{Limit: q.Limit}) {
		return call(a, daemon.LogOp, q.Limit)
	}
	return call(a, daemon.LogOfOp, q)
}
