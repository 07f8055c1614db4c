package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall/store"
	"gander/service/internal/phrase"
)

func (a *app) remember() *cobra.Command {
	var all, list, suggest bool
	var dir, accept, dismiss string
	var remove, edit int64
	cmd := a.reports(&cobra.Command{
		Use: "remember TEXT", Short: "Save a note for the brief that each new session is given",
		Example: "  gander remember 'Deploy with make ship, never by hand'\n  gander remember --list\n  gander remember --remove 3\n  gander remember --suggest",
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := textOf(args)
			if err != nil {
				return err
			}
			q := daemon.Question{Text: strings.TrimSpace(text), All: all}
			removing, editing := cmd.Flags().Changed("remove"), cmd.Flags().Changed("edit")
			accepting, dismissing := cmd.Flags().Changed("accept"), cmd.Flags().Changed("dismiss")
			asked := slices.DeleteFunc([]bool{list, removing, suggest, accepting, dismissing, editing, q.Text != "" && !accepting && !editing}, func(given bool) bool { return !given })
			switch {
			case all && dir != "":
				return errAllAndProject
			case len(asked) != 1:
				return usagef("remember needs one of: a note's text, --list, --edit N TEXT, --remove N, --suggest, --accept ID, --dismiss ID")
			case editing && (all || dir != ""):
				return usagef("--edit keeps a note in its project: to move one, remove it and add it again")
			case accepting:
				return a.acceptSuggestion(daemon.Accept{ID: accept, Text: q.Text, All: all})
			case dismissing:
				return a.dismissSuggestion(dismiss)
			case editing:
				note, err := call(a, daemon.EditNoteOp, daemon.EditNote{ID: edit, Text: q.Text})
				return a.reportNote(note, "Saved", err)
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
			if suggest {
				return a.listSuggestions(q)
			}
			return a.saveNote(q)
		},
	})
	cmd.Flags().BoolVar(&all, "all", false, "for every project")
	cmd.Flags().StringVar(&dir, "project", "", "for the project of this `DIR`, not the current one")
	cmd.Flags().BoolVar(&list, "list", false, "list the notes")
	cmd.Flags().Int64Var(&edit, "edit", 0, "replace note `N` with TEXT")
	cmd.Flags().Int64Var(&remove, "remove", 0, "remove note `N`")
	cmd.Flags().BoolVar(&suggest, "suggest", false, "list what you have said that looks like a lasting rule")
	cmd.Flags().StringVar(&accept, "accept", "", "save suggestion `ID` as a note, or TEXT in its place")
	cmd.Flags().StringVar(&dismiss, "dismiss", "", "never suggest `ID` again")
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
	a.warnOfFullBrief(q)
	return nil
}

func (a *app) warnOfFullBrief(q daemon.Question) {
	notes, _ := call(a, daemon.NotesOp, q) // the note is saved either way
	if out := slices.DeleteFunc(notes, func(n daemon.ListedNote) bool { return n.InBrief }); len(out) > 0 {
		a.err.line("The brief is full, and leaves out %s, which only a search will find. `gander remember --list` shows which.", phrase.Count(len(out), "older note"))
	}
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
