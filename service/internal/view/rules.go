package view

import (
	"cmp"
	"fmt"
	"slices"

	"gander/daemon"
	"gander/hookshim/guard"
	"gander/recall"
	"gander/recall/project"
)

const shownSuggestions = 10

type rules struct {
	Notes       []editable[daemon.ListedNote]
	Guards      []editable[guard.Rule]
	Suggestions []editable[recall.Suggestion]
	// Further counts the suggestions that wait behind those.
	Further           int
	NewNote, NewGuard form
	// GuardsError says why the guard rules cannot be read.
	GuardsError string
	Muted       []recall.Session
	// Paused are the projects that are paused one by one.
	Paused []scope
}

// editable is something, and the form that changes it.
type editable[T any] struct {
	Item T
	Form form
}

func loadRules(v *visit) (r rules, err error) {
	q := v.Scope.question("", shownSuggestions)
	notes, err1 := ask(v, daemon.NotesOp, q)
	suggested, err2 := ask(v, daemon.SuggestOp, q)
	muted, err3 := ask(v, daemon.MutedOp, q)
	r = rules{
		Muted: muted, Further: suggested.Further,
		NewNote: v.draft(form{Action: "add-note"}), NewGuard: v.draft(form{Action: "add-guard"}),
	}
	for _, note := range notes {
		r.Notes = append(r.Notes, editable[daemon.ListedNote]{note, v.draft(form{Action: "edit-note", ID: fmt.Sprint(note.ID), Text: note.Text})})
	}
	for _, s := range suggested.Suggestions {
		r.Suggestions = append(r.Suggestions, editable[recall.Suggestion]{s, v.draft(form{Action: "accept", ID: s.ID, Text: s.Said})})
	}
	for _, name := range v.server.setup.Client.Paths.PausedProjects() {
		r.Paused = append(r.Paused, v.server.scopes.add(name, ""))
	}
	file, err := guard.Load(v.server.setup.Client.Paths.Guards())
	if err != nil {
		r.GuardsError = err.Error()
	}
	names := v.names()
	for _, rule := range file.Rules {
		if v.Scope.All() || rule.Project == "" || slices.ContainsFunc(names, func(name string) bool {
			return project.Within(rule.Project, name) || project.Within(v.Scope.dir, rule.Project)
		}) {
			f := form{Action: "edit-guard", ID: fmt.Sprint(rule.ID), Text: rule.Reason, Pattern: cmp.Or(rule.Command, rule.Path), OfPaths: rule.Path != "", FailClosed: rule.FailClosed}
			r.Guards = append(r.Guards, editable[guard.Rule]{rule, v.draft(f)})
		}
	}
	return r, cmp.Or(err1, err2, err3)
}

// draft fills a form with what was typed into it, if that has just been refused.
func (v *visit) draft(f form) form {
	if typed := v.Notice.Form; v.Notice.Failed && typed.Action == f.Action && typed.ID == f.ID {
		f, f.Refused = typed, true
	}
	f.Scope = v.Scope
	return f
}
