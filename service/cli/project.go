package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/recall/project"
	"gander/service/internal/phrase"
)

func (a *app) project() *cobra.Command {
	cmd := &cobra.Command{Use: "project", Short: "List projects, or give one's history to another folder"}
	cmd.AddCommand(a.projectList(), a.projectMove())
	return cmd
}

func (a *app) projectList() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "list", Short: "List the projects, with their folders and counts", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := a.ready(); err != nil {
				return err
			}
			if dir, err := a.folder(""); err == nil { // this may be where one has moved to
				_, _ = daemon.LocateOp.Call(a.client, time.Time{}, dir) // the next call reports a failure
			}
			projects, err := daemon.ProjectsOp.Call(a.client, time.Time{}, daemon.None{})
			if err != nil {
				return err
			}
			return a.report(struct {
				Projects []recall.Project `json:"projects"`
			}{projects}, func() {
				for _, p := range projects {
					a.printProject(p)
				}
				if len(projects) == 0 {
					a.err.line("No project has any sessions or notes yet.")
				}
				if slices.ContainsFunc(projects, func(p recall.Project) bool { return p.Gone }) {
					a.err.line("A repository that has moved is found again when goose or gander next runs in it. For anything else: gander project move OLD NEW")
				}
			})
		},
	})
}

func (a *app) printProject(p recall.Project) {
	facts := phrase.Count(p.Sessions, "session") + ", " + phrase.Count(p.Messages, "message") + ", " + phrase.Count(p.Notes, "note")
	if !p.Last.IsZero() {
		facts += ", last used " + phrase.Date(p.Last)
	}
	if p.Withheld {
		facts = "withheld, in case it was a worktree of an excluded repository"
	}
	gone := func(is bool) styled {
		if is {
			return " " + a.out.paint(yellow, "(gone)")
		}
		return ""
	}
	a.out.line("%s%s  %s", a.out.paint(bold, a.tilde(p.Name)), gone(p.Gone), facts)
	for _, folder := range p.Folders {
		if folder.Path != p.Name {
			a.out.line("  %s%s", a.tilde(folder.Path), gone(folder.Gone))
		}
	}
}

func (a *app) projectMove() *cobra.Command {
	return a.reports(&cobra.Command{
		Use: "move OLD NEW", Short: "Give a project's sessions, notes and guard rules to the project of another folder",
		Long: "OLD is a folder, which may be gone, or a name from `gander project list`. NEW is a folder.\nNo file is moved, and the two histories cannot be parted again.",
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if len(args) != 2 || args[0] == "" || args[1] == "" {
				return usagef("project move needs the old folder and the new one")
			}
			request := daemon.MoveProject{Typed: args[0]}
			if request.Old, err = a.folder(args[0]); err != nil {
				return err
			}
			if request.Dir, err = a.folder(args[1]); err != nil || !project.IsFolder(request.Dir) {
				return fmt.Errorf("%s is not a folder: give the folder that the project is in now", args[1])
			}
			if err := a.ready(); err != nil {
				return err
			}
			moved, err := daemon.MoveProjectOp.Call(a.client, time.Time{}, request)
			if err != nil {
				return err
			}
			return a.report(moved, func() {
				a.out.line("%s now has the history of %s: %s and %s.", a.tilde(moved.To), a.tilde(request.Old), phrase.Count(moved.Sessions, "session"), phrase.Count(moved.Notes, "note"))
			})
		},
	})
}
