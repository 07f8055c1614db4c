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
			d := setup.New(a.client).Diagnose(dir)
			err = a.report(d, func() {
				a.printFindings(d.Findings)
				if d.OK {
					a.out.line("%s Nothing stands between gander and goose.", a.out.paint(green, "✓"))
				}
				for _, note := range d.Notes {
					a.out.line("%s", recall.Printable(note))
				}
			})
			if err == nil && !d.OK {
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
