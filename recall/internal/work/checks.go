package work

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/redact"
)

// longestCheck is the longest command that is worth repeating to the model.
// None is ever cut.
const longestCheck = 160

// Checked returns the best check that passed among some entries, as a command
// that stands alone, or "". One that went on to fail has not passed.
func (l *Log) Checked(from, to int) string {
	var best shell.Step
	var failed []shell.Step
	strength := shell.NoCheck
	for i := to - 1; i >= from && strength < shell.Tests; i-- {
		line := l.Line(i)
		if main, ok := line.Main(); ok && l.Entries[i].Status == session.Failed {
			if !l.Stashed(i) {
				failed = append(failed, main)
			}
			continue
		}
		for _, s := range slices.Backward(line) {
			overruled := func(later shell.Step) bool { return later.Reruns(s, "") >= shell.Same }
			if check := s.Check(); check > strength && s.TriesOut(l.edited) && l.Passed(i, s) && l.repeatable(s) && !l.Stashed(i) && !slices.ContainsFunc(failed, overruled) && !l.dodges(s, from, i) {
				best, strength = s, check
			}
		}
	}
	if strength == shell.NoCheck {
		return ""
	}
	return l.alone(best)
}

// EndedFailing reports whether the last run of tests among some entries failed.
func (l *Log) EndedFailing(from, to int) bool {
	for i := to - 1; i >= from; i-- {
		if main, ok := l.Line(i).Main(); ok && main.Check() == shell.Tests && !l.Stashed(i) && !l.IsScratchStep(main) && !l.edited(path.Base(main.Script())) {
			return l.Entries[i].Status == session.Failed
		}
	}
	return false
}

// edited reports whether the session wrote a file of some name.
func (l *Log) edited(base string) bool {
	for i := range l.Entries {
		if slices.ContainsFunc(l.Edits(i), func(name string) bool { return path.Base(name) == base }) {
			return true
		}
	}
	return false
}

// dodges reports whether a step only passed by checking less than one that had
// just failed.
func (l *Log) dodges(s shell.Step, from, at int) bool {
	for i := at - 1; i >= from; i-- {
		if l.Entries[i].Status != session.Failed {
			continue
		}
		if main, ok := l.Line(i).Main(); ok && s.Reruns(main, "") == shell.Narrower && !l.Stashed(i) {
			return true
		}
	}
	return false
}

func (l *Log) repeatable(s shell.Step) bool {
	return !s.Nested && !s.Filter && !s.Destroys() && len(l.alone(s)) <= longestCheck && !strings.Contains(s.Text, redact.Mask) && !l.IsScratchStep(s)
}

func (l *Log) alone(s shell.Step) string {
	text := prose.OneLine(strings.ReplaceAll(s.Text, "\\\n", " "))
	if dir := l.Resolve(s.Dir, "."); dir != "." && dir != l.Dir {
		if strings.Contains(dir, " ") {
			dir = strconv.Quote(dir)
		}
		return "cd " + dir + " && " + text
	}
	return text
}

// Useful lists the last few command lines that did something, passed, and are
// safe to run again.
func (l *Log) Useful(most int) (commands []string) {
	for i := len(l.Entries) - 1; i >= 0 && len(commands) < most; i-- {
		main, ok := l.Line(i).Main()
		if !ok || main.Records() || len(main.Edits()) > 0 || !l.Passed(i, main) || !l.repeatable(main) || l.Stashed(i) {
			continue
		}
		command := l.alone(main)
		if typed := l.Entries[i].Text; len(l.Line(i)) == 1 && len(typed) <= longestCheck && !strings.Contains(typed, "\n") {
			command = typed // with any comment, which says what it is for
		}
		if command != "" && !slices.Contains(commands, command) {
			commands = append(commands, command)
		}
	}
	slices.Reverse(commands)
	return commands
}

// OnlyProbed reports whether some entries edited nothing, and either saw how things stood
// at that moment or did a chore with git.
func (l *Log) OnlyProbed(from, to int) bool {
	some, all, diffed := false, true, false
	for i := from; i < to; i++ {
		switch e := l.Entries[i]; e.Kind {
		case session.Edit:
			return false
		case session.Tool:
			name, _, _ := strings.Cut(e.Text, " ")
			some, all = true, all && strings.Contains(name, "list_")
		}
		for _, s := range l.Line(i) {
			if s.Idles() || s.Filter {
				continue
			}
			// What was diffed or reviewed is gone, whatever else was read to judge it.
			diffed = diffed || all && s.Probes() && (s.Program() == "gh" || s.Verb() == "diff" || s.Verb() == "show")
			chore := s.Program() == "git" && l.Entries[i].Status == session.Passed
			some, all = true, all && (s.Probes() || s.Reports() || s.Selects() || s.Check() > shell.NoCheck || chore)
		}
	}
	return diffed || some && all
}

// OnlyListed reports whether all the work of some entries was to list files.
func (l *Log) OnlyListed(from, to int) (listed bool) {
	for i := from; i < to; i++ {
		if kind := l.Entries[i].Kind; kind == session.Edit || kind == session.Tool {
			return false
		}
		for _, s := range l.Line(i) {
			if listed = listed || s.Lists(); !s.Lists() && !s.Idles() && !s.Filter {
				return false
			}
		}
	}
	return listed
}
