package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gander/daemon"
	"gander/hookshim/guard"
	"gander/recall"
	"gander/recall/project"
	"gander/service/internal/phrase"
)

var changes = map[string]change{
	"add-note": addNote, "edit-note": editNote, "remove-note": removeNote,
	"accept": accept, "dismiss": dismiss,
	"add-guard": addGuard, "edit-guard": editGuard, "remove-guard": removeGuard,
	"mute": mute, "unmute": mute, "forget": forget,
	"pause": pause, "unpause": unpause, "start": start,
}

// number is the id of a note or a rule. None has 0, so that is refused by name.
func (f form) number() int {
	n, _ := strconv.Atoi(f.ID)
	return n
}

func addNote(v *visit, f form) (string, error) {
	_, err := ask(v, daemon.RememberOp, daemon.Question{Text: f.Text, Dir: v.Scope.dir, All: f.Everywhere})
	return "Saved the note. New sessions are told it.", err
}

func editNote(v *visit, f form) (string, error) {
	_, err := ask(v, daemon.EditNoteOp, daemon.EditNote{ID: int64(f.number()), Text: f.Text})
	return "Changed the note.", err
}

func removeNote(v *visit, f form) (string, error) {
	note, err := ask(v, daemon.RemoveNoteOp, int64(f.number()))
	return "Removed the note: " + note.Text, err
}

func accept(v *visit, f form) (string, error) {
	accepted, err := ask(v, daemon.AcceptOp, daemon.Accept{ID: f.ID, Text: f.Text})
	if s := accepted.Suggestion; err == nil && f.AsGuard && s.Guard != "" {
		said, err := v.guard(guard.Rule{Command: s.Guard, Reason: accepted.Note.Text, Project: s.Project}.Portable())
		if err != nil {
			return "", fmt.Errorf("the note was saved, but not the guard rule: %w", err)
		}
		return "Saved it as a note. " + said, nil
	}
	return "Saved it as a note.", err
}

func dismiss(v *visit, f form) (string, error) {
	s, err := ask(v, daemon.DismissOp, f.ID)
	return "Dismissed for good: " + s.Said, err
}

func (f form) rule(project string) guard.Rule {
	rule := guard.Rule{Reason: f.Text, FailClosed: f.FailClosed, Project: project}
	if f.OfPaths {
		rule.Path = strings.TrimSpace(f.Pattern)
	} else {
		rule.Command = f.Pattern
	}
	return rule.Portable()
}

// fields names in a rule's errors what the page has in place of flags.
var fields = strings.NewReplacer("either --command or --path", "a pattern", "--command", "the pattern", "--path", "the pattern", "--reason", "reason")

// guard stores a rule, in place of any that matches the same calls.
func (v *visit) guard(rule guard.Rule) (string, error) {
	if err := rule.Check(); err != nil {
		return "", errors.New(fields.Replace(err.Error()))
	}
	wiring := v.server.setup.Wiring
	_, err := wiring.AddGuard(rule)
	if !wiring.Installed() {
		return "Saved the guard rule. It does nothing until `gander install`.", err
	}
	return "Saved the guard rule.", err
}

func addGuard(v *visit, f form) (string, error) {
	if f.Everywhere {
		return v.guard(f.rule(""))
	} else if !project.IsFolder(v.Scope.dir) {
		return "", errors.New("this project's folder is gone, so no rule can apply in it")
	}
	return v.guard(f.rule(project.Innermost(v.Scope.dir, v.server.setup.Client.Env.Get("HOME"))))
}

// editGuard adds before it removes, so that nothing is unguarded meanwhile.
func editGuard(v *visit, f form) (string, error) {
	file, err := guard.Load(v.server.setup.Client.Paths.Guards())
	i := slices.IndexFunc(file.Rules, func(r guard.Rule) bool { return r.ID == f.number() })
	if i < 0 {
		return "", cmp.Or(err, errors.New("that rule has been removed meanwhile: add it again"))
	}
	old := file.Rules[i]
	rule := f.rule(old.Project)
	rule.Marks, rule.Origin = old.Marks, old.Origin
	if !rule.Same(old) && slices.ContainsFunc(file.Rules, rule.Same) {
		return "", errors.New("another rule already has that pattern: edit that one, and remove this")
	}
	said, err := v.guard(rule)
	if err == nil && !rule.Same(old) {
		_, err = v.server.setup.Wiring.RemoveGuard(old.ID)
	}
	return said, err
}

func removeGuard(v *visit, f form) (string, error) {
	rule, err := v.server.setup.Wiring.RemoveGuard(f.number())
	return fmt.Sprintf("Removed the rule for `%s`: %s", cmp.Or(rule.Command, rule.Path), rule.Reason), err
}

func mute(v *visit, f form) (string, error) {
	undo := f.Action == "unmute"
	s, err := ask(v, daemon.MuteOp, daemon.Mute{Ref: f.ID, Undo: undo})
	if undo {
		return fmt.Sprintf("Session %s is recalled again.", recall.ShortID(s.ID)), err
	}
	return fmt.Sprintf("Muted session %s. A search still finds it.", recall.ShortID(s.ID)), err
}

func forget(v *visit, f form) (string, error) {
	if f.ID == "" { // which the daemon would take for a whole project
		return "", errNoSession
	}
	done, err := daemon.ForgetOp.Ask(v.server.setup.Client, time.Time{}, daemon.Forget{Ref: f.ID})
	return "Forgot " + phrase.Count(len(done.Sessions), "session") + ". The agent's own history is untouched.", err
}

func pause(v *visit, _ form) (string, error) {
	return "Paused. Guard rules still hold.", v.server.setup.Pause(v.Scope.Name)
}

func unpause(v *visit, _ form) (string, error) {
	for _, name := range v.names() {
		if err := v.server.setup.Unpause(name); err != nil {
			return "", err
		}
	}
	return "Recall is on again.", nil
}

func start(v *visit, _ form) (string, error) {
	client := v.server.setup.Client
	err := daemon.CheckStore(client.Paths)
	if err == nil {
		_, err = daemon.PingOp.Call(client, time.Now().Add(callLimit), daemon.None{})
	}
	return "Started the daemon.", err
}
