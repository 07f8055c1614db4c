package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"gander/daemon"
	"gander/install"
	"gander/recall"
	"gander/recall/project"
)

// CheckProjects finds history that seems stranded. That which may well be the project's of
// dir is a finding. Any other is only a note, since people do delete projects.
// It needs a running daemon.
func (s Setup) CheckProjects(dir string) (findings []install.Finding, notes []string) {
	here, err1 := daemon.LocateOp.Ask(s.Client, time.Now().Add(probeLimit), dir)
	projects, err2 := daemon.ProjectsOp.Ask(s.Client, time.Now().Add(probeLimit), daemon.None{})
	if err1 != nil || err2 != nil {
		return nil, nil // CheckDaemon has said why
	}
	add := func(problem, condition, old string) {
		findings = append(findings, install.Finding{Check: "projects", Problem: problem, Fix: fmt.Sprintf("%s, run `gander project move '%s' '%s'`", condition, old, here.Project)})
	}
	if here.Excluded != "" && !s.Settings().Excludes(project.Of(dir, s.Client.Env.Get("HOME")), dir) {
		add("this project is excluded from recall, as "+here.Excluded, "to let it in", here.Excluded)
	}
	hasHistory := slices.ContainsFunc(projects, func(p recall.Project) bool { return p.Name == here.Project })
	var others []string
	for _, p := range projects {
		namesake := slices.ContainsFunc(p.Folders, func(f recall.Folder) bool { return filepath.Base(f.Path) == filepath.Base(here.Project) })
		switch {
		case !p.Gone || p.Name == here.Project:
		case namesake && !hasHistory:
			add("history seems stranded: this project has none, and "+p.Name+", which has, is gone", "if they are the same", p.Name)
		default:
			others = append(others, p.Name)
		}
	}
	if len(others) > 1 {
		others[0] += fmt.Sprintf(" and %d more", len(others)-1)
	}
	if len(others) > 0 {
		notes = append(notes, "History is kept for a project that is gone: "+others[0]+". See `gander project list`, and if one has moved, run `gander project move OLD NEW`.")
	}
	return findings, notes
}
