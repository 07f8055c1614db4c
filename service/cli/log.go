package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall/store"
)

func (a *app) log() *cobra.Command {
	var limit int
	cmd := a.reports(&cobra.Command{
		Use: "log", Short: "Show what recent prompts were given, or why nothing", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if limit < 1 {
				return usagef("--limit is %d: give a number above 0", limit)
			}
			recalls, err := call(a, daemon.LogOp, limit)
			if err != nil {
				return err
			}
			return a.report(struct {
				Recalls []store.Recall `json:"recalls"`
			}{recalls}, func() {
				if len(recalls) == 0 {
					a.err.line("No prompt has reached gander yet. If you have used goose since installing, run `gander doctor`.")
				}
				for i := range recalls {
					a.printRecall(recalls[len(recalls)-1-i]) // the newest last, beside the shell's prompt
				}
			})
		},
	})
	cmd.Flags().IntVarP(&limit, "limit", "n", 10, "show the last `N` prompts")
	return cmd
}

func (a *app) printRecall(r store.Recall) {
	a.out.line("%s  %s  %s  %s, %d bytes, %.1f ms", a.out.paint(bold, r.Time.Local().Format(time.DateTime)), r.SessionID,
		a.out.paint(faint, a.tilde(r.Project)), count(len(r.Hits), "hit"), r.Bytes, r.Millis)
	if r.Prompt != "" {
		a.out.line("  > %s", strings.Join(strings.Fields(r.Prompt), " "))
	}
	for _, hit := range r.Hits {
		a.out.line("  %s %s matched: %s", a.out.paint(green, "hit"), hit.SessionID, strings.Join(hit.Words, ", "))
	}
	if r.Silence != "" {
		a.out.line("  %s %s", a.out.paint(yellow, "silent:"), r.Silence)
	}
	for _, remark := range r.Remarks {
		a.out.line("  note: %s", remark)
	}
	for _, injected := range r.Injected {
		a.out.line("  %s", a.out.paint(faint, injected.Channel+":"))
		a.out.indented("    ", injected.Text)
	}
	a.out.line("")
}
