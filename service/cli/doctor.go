package cli

import (
	"github.com/spf13/cobra"

	"gander/install"
	"gander/recall"
	"gander/service/setup"
)

func (a *app) doctor() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "doctor", Short: "Find what keeps recall from reaching goose", Args: cobra.NoArgs,
		Long: "Check each way in which recall can fail silently, for a goose started from this\nshell in this folder. The exit status is 1 if anything is found.",
		RunE: func(*cobra.Command, []string) error {
			dir, err := a.folder("")
			if err != nil {
				return err
			}
			s := setup.New(a.client)
			var ofDaemon, ofProjects []install.Finding
			var notes []string
			if s.Wiring.Installed() { // or it would start a daemon that nobody asked for
				ofDaemon = s.CheckDaemon() // first, since its start updates the hooks
				ofProjects, notes = s.CheckProjects(dir)
			}
			findings := append(append(s.CheckWiring(dir), ofDaemon...), ofProjects...)
			err = a.report(struct {
				OK       bool              `json:"ok"`
				Findings []install.Finding `json:"findings"`
				Notes    []string          `json:"notes,omitempty"`
			}{len(findings) == 0, findings, notes}, func() {
				a.printFindings(findings)
				if len(findings) == 0 {
					a.out.line("%s Nothing stands between gander and goose.", a.out.paint(green, "✓"))
				}
				for _, note := range notes {
					a.out.line("%s", recall.Printable(note))
				}
			})
			if err == nil && len(findings) > 0 {
				return exitStatus(1)
			}
			return err
		},
	})
}

func (a *app) printFindings(findings []install.Finding) {
	for _, f := range findings {
		a.out.line("%s %s\n  Fix: %s", a.out.paint(red, "✗"), f.Problem, f.Fix)
	}
}
