package cli

import (
	"slices"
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
		Use: "remember TEXT", Short: "Save a note for the brief that each new session is given",
		Example: "  gander remember 'Deploy with make ship, never by hand'\n  gander remember --list\n  gander remember --remove 3",
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := textOf(args)
			if err != nil {
				return err
			}
			q := daemon.Question{Text: strings.TrimSpace(text), All: all}
			removing := cmd.Flags().Changed("remove")
			switch {
			case all && dir != "":
				return errAllAndProject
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
			return a.saveNote(q)
		},
	})
	cmd.Flags().BoolVar(&all, "all", false, "for every project")
	cmd.Flags().StringVar(&dir, "project", "", "for the project of this `DIR`, not the current one")
	cmd.Flags().BoolVar(&list, "list", false, "list the notes")
	cmd.Flags().Int64Var(&remove, "remove", 0, "remove note `N`")
	return cmd
}

func (a *app) reportNote(note store.Note, did string, err error) error {
	if err != nil {
		return err
	}
	return a.report(note, func() { a.out.line("%s note %d for %s: %s", did, note.ID, a.scope(note.Project), note.Text) })
}

func (a *app) saveNote(q daemon.Question) error {
	note, err := call(a, daemon.RememberOp, q)
	if err := a.reportNote(note, "Saved", err); err != nil {
		return err
	}
	notes, _ := call(a, daemon.NotesOp, q) // it is saved either way
	if out := slices.DeleteFunc(notes, func(n daemon.ListedNote) bool { return n.InBrief }); len(out) > 0 {
		a.err.line("The brief is full, and leaves out %s, which only a search will find. `gander remember --list` shows which.", count(len(out), "older note"))
	}
	return nil
}

func (a *app) listNotes(q daemon.Question) error {
	notes, err := call(a, daemon.NotesOp, q)
	if err != nil {
		return err
	}
	return a.report(struct {
		Notes []daemon.ListedNote `json:"notes"`
	}{notes}, func() {
		for _, note := range notes {
			where := a.scope(note.Project)
			if !note.InBrief {
				where += ", not in the brief"
			}
			a.out.line("%d  %s  %s", note.ID, a.out.paint(faint, where), note.Text)
		}
		if len(notes) == 0 {
			a.err.line("No notes.")
		}
	})
}
