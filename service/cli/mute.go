package cli

import (
	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

func (a *app) mute() *cobra.Command {
	var list, remove bool
	cmd := a.reports(&cobra.Command{
		Use: "mute ID", Short: "Stop recalling a session unasked, and leave it searchable",
		Example: "  gander mute 20260301_4\n  gander mute --list\n  gander mute --remove 20260301_4",
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case list && !remove && len(args) == 0:
				return a.listMuted()
			case list || len(args) != 1:
				return usagef("mute needs one of: a session id, --list, --remove ID")
			}
			ref, _, err := a.named(args[0])
			if err != nil {
				return err
			}
			s, err := call(a, daemon.MuteOp, daemon.Mute{Ref: ref, Undo: remove})
			if err != nil {
				return err
			}
			return a.report(s, func() {
				if remove {
					a.out.line("%s (%s) is recalled again.", s.ID, s.Title)
				} else {
					a.out.line("Muted %s (%s). A search still finds it, and `gander mute --remove %s` undoes this.", s.ID, s.Title, s.ID)
				}
			})
		},
	})
	cmd.Flags().BoolVar(&list, "list", false, "list the muted sessions of every project")
	cmd.Flags().BoolVar(&remove, "remove", false, "recall the session again")
	return cmd
}

func (a *app) listMuted() error {
	muted, err := call(a, daemon.MutedOp, daemon.Question{All: true})
	if err != nil {
		return err
	}
	return a.report(struct {
		Muted []recall.Session `json:"muted"`
	}{muted}, func() {
		for _, s := range muted {
			a.out.line("%s  %s  %s  %s", a.out.paint(bold, s.ID), phrase.Date(s.Time), a.out.paint(faint, a.tilde(s.Project)), s.Title)
		}
		if len(muted) == 0 {
			a.err.line("No session is muted.")
		}
	})
}
