package cli

import (
	"github.com/spf13/cobra"

	"gander/service/demo"
)

func (a *app) demo() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "demo", Short: "See gander work on a sample history; needs no goose", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			scenes, err := demo.Run()
			if err != nil {
				return err
			}
			return a.report(struct {
				Scenes []demo.Scene `json:"scenes"`
			}{scenes}, func() {
				a.out.line("The real daemon and hook, on an invented history in a temporary home.\n")
				a.out.line("%s", a.out.paint(bold, "Every session in ~/"+scenes[0].Project+" starts with this brief:"))
				a.out.indented("  ", scenes[0].Brief)
				for _, scene := range scenes {
					a.out.line("\n%s", a.out.paint(bold, "~/"+scene.Project+"> "+scene.Prompt))
					a.out.indented("  ", scene.Hits)
					if scene.Hits == "" {
						a.out.line("  %s", a.out.paint(faint, "goose is told nothing more: "+scene.Silence+"."))
					}
				}
				a.out.line("\nRun `gander install` to do this with your own history.")
			})
		},
	})
}
