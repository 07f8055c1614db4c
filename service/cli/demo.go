package cli

import (
	"github.com/spf13/cobra"

	"gander/hookshim"
	"gander/service/demo"
	"gander/service/internal/view"
)

func (a *app) demo() *cobra.Command {
	var inBrowser bool
	var flags viewing
	cmd := a.reports(&cobra.Command{
		Use: "demo", Short: "See gander work on a sample history; needs no goose", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			switch {
			case inBrowser && a.json:
				return usagef("--view and --json exclude each other")
			case inBrowser:
				return a.viewDemo(flags)
			case flags != viewing{}:
				return usagef("--no-open and --port go only with --view")
			}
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
	cmd.Flags().BoolVar(&inBrowser, "view", false, "see it in a browser, as gander view shows your own")
	flags.define(cmd)
	return cmd
}

func (a *app) viewDemo(flags viewing) error {
	if err := flags.check(); err != nil {
		return err
	}
	ctx, stop := untilInterrupted() // from the start, or its home would be left behind
	defer stop()
	return demo.Keep(func(client *hookshim.Client, dir string) error {
		return a.serve(ctx, view.Config{Client: client, Dir: dir, Sample: true}, flags)
	})
}
