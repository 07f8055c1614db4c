package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"gander/daemon"
)

func (a *app) forget() *cobra.Command {
	var dir string
	cmd := a.reports(&cobra.Command{
		Use: "forget ID", Short: "Remove a session, or a project, from all of gander's files",
		RunE: func(_ *cobra.Command, args []string) (err error) {
			var request daemon.Forget
			switch {
			case len(args) == 1 && args[0] != "" && dir == "":
				request.Ref = args[0]
			case len(args) == 0 && dir != "":
				request.Dir, err = a.folder(dir) // it may be gone
			default:
				return usagef("forget needs one session id, or --project DIR")
			}
			if err = cmp.Or(err, a.ready()); err != nil {
				return err
			}
			done, err := daemon.ForgetOp.Call(a.client, time.Time{}, request)
			if err != nil {
				return err
			}
			for _, ref := range done.Others {
				a.err.line("An older session had this id, and was kept: gander forget %s", ref)
			}
			return a.report(done, func() {
				a.out.line("Forgot %s and %s.", count(len(done.Sessions), "session"), count(done.Notes, "note"))
				a.out.line("goose's own store is untouched, with any recalls that goose saved in it.")
			})
		},
	})
	cmd.Flags().StringVar(&dir, "project", "", "forget the sessions and notes of the project of this `DIR`")
	return cmd
}
