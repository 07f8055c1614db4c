package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall/store"
)

func (a *app) remember() *cobra.Command {
	var all, list bool
	var dir string
	var remove int64
	cmd := a.reports(&cobra.Command{
		Use: "remember TEXT", Short: "Save a note that every new session is told",
		Example: "  gander remember 'Deploy with make ship, never by hand'\n  gander remember --list\n  gander remember --remove 3",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			q := daemon.Question{Text: strings.TrimSpace(strings.Join(args, " ")), All: all}
			removing := cmd.Flags().Changed("remove")
			switch {
			case all && dir != "":
				return usagef("--all and --project exclude each other")
			case list && removing, (list || removing) == (q.Text != ""):
				return usagef("remember needs one of: a note's text, --list, --remove N")
			case removing:
				note, err := call(a, daemon.RemoveNoteOp, remove)
				return a.reportNote(note, "Removed", err)
			}
			if q.Dir, err = a.projectOf(dir); err != nil {
				return err
			}
			if list {
				return a.listNotes(q)
			}
			note, err := call(a, daemon.RememberOp, q)
			return a.reportNote(note, "Saved", err)
		},
	})
	cmd.Flags().BoolVar(&all, "all", false, "for every project")
	cmd.Flags().StringVar(&dir, "project", "", "for the project of this `DIR`, not the current one")
	cmd.Flags().BoolVar(&list, "list", false, "list the notes")
	cmd.Flags().Int64Var(&remove, "remove", 0, "remove note `N`")
	return cmd
}

// scope names the project of a note or a rule.
func (a *app) scope(project string) string {
	if project == "" {
		return "all projects"
	}
	return a.tilde(project)
}

func (a *app) reportNote(note store.Note, did string, err error) error {
	if err != nil {
		return err
	}
	return a.report(note, func() { a.out.line("%s note %d for %s: %s", did, note.ID, a.scope(note.Project), note.Text) })
}

func (a *app) listNotes(q daemon.Question) error {
	notes, err := call(a, daemon.NotesOp, q)
	if err != nil {
		return err
	}
	return a.report(struct {
		Notes []store.Note `json:"notes"`
	}{notes}, func() {
		for _, note := range notes {
			a.out.line("%d  %s  %s", note.ID, a.out.paint(faint, a.scope(note.Project)), note.Text)
		}
		if len(notes) == 0 {
			a.err.line("No notes.")
		}
	})
}
