// Package work says what came of a session's tool calls: which files are the
// project's own, which edits were undone, and which command checked the rest.
package work

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
)

// Log is a session's entries, with where they happened. It parses each command
// once, and is for one goroutine.
type Log struct {
	Entries []session.Entry
	// Dir and Project are the session's.
	Dir, Project string
	// Fetch gets one entry whole, for a Log whose entries were read without their outputs. It may be nil.
	Fetch func(entry int) session.Entry

	lines map[int]shell.Line
}

// NewLog takes up a session.
func NewLog(r *session.Record, entries []session.Entry) *Log {
	return &Log{Entries: entries, Dir: r.Dir, Project: r.Root}
}

func (l *Log) whole(i int) session.Entry {
	if l.Fetch != nil {
		return l.Fetch(i)
	}
	return l.Entries[i]
}

// Line parses an entry's command. Any other entry has no steps.
func (l *Log) Line(i int) shell.Line {
	if l.Entries[i].Kind != session.Command || l.Entries[i].Status == session.Refused {
		return nil
	}
	line, ok := l.lines[i]
	if !ok {
		if line = shell.Parse(l.Entries[i].Text); l.lines == nil {
			l.lines = map[int]shell.Line{}
		}
		l.lines[i] = line
	}
	return line
}

// lineWith is Line for a command that has one of some words, which spares
// parsing all the others.
func (l *Log) lineWith(i int, words ...string) shell.Line {
	if l.Entries[i].Kind != session.Command || !prose.ContainsAny(l.Entries[i].Text, words...) {
		return nil
	}
	return l.Line(i)
}

// Edits lists the files that an entry wrote, with a tool or from the shell.
func (l *Log) Edits(i int) (files []string) {
	switch e := l.Entries[i]; {
	case e.Status != session.Passed:
	case e.Kind == session.Edit:
		return []string{l.Resolve("", e.Text)}
	default:
		for _, s := range l.lineWith(i, ">", " -i", " -pi", " -Ei", "--in-place", "tee ") {
			for _, name := range s.Edits() {
				files = append(files, l.Resolve(s.Dir, name))
			}
		}
	}
	return files
}

// PutsBack reports whether the edits from one entry to another are those from an earlier one on, each reversed.
func (l *Log) PutsBack(earlier, from, to int) bool {
	edits := func(from, to int) (all []int) {
		for i := from; i < to; i++ {
			if e := l.Entries[i]; e.Kind == session.Edit && e.Status == session.Passed {
				all = append(all, i)
			}
		}
		return all
	}
	done, later := edits(earlier, from), edits(from, to)
	return len(done) > 0 && len(done) == len(later) && !slices.ContainsFunc(done, func(i int) bool {
		return !slices.ContainsFunc(later, func(j int) bool {
			if l.Entries[i].Text != l.Entries[j].Text {
				return false
			}
			was := l.whole(i).Change
			return was.Before != was.After && l.whole(j).Change == session.Change{Before: was.After, After: was.Before}
		})
	})
}

// Changes reports whether an entry may have changed what a command will do.
// Running tests does not, but building may.
func (l *Log) Changes(i int) bool {
	return l.Entries[i].Status == session.Passed && (l.Entries[i].Kind == session.Edit || slices.ContainsFunc(l.Line(i), func(s shell.Step) bool {
		return !s.Looks() && !s.Records() && s.Check() < shell.Lints
	}))
}

// Passed reports whether a step of an entry is known to have passed. Tests whose exit status
// was hidden have to say so, as has any other step whose output was filtered too. A run of
// no tests has not passed, nor has one whose end was cut off.
func (l *Log) Passed(i int, s shell.Step) bool {
	if l.Entries[i].Status != session.Passed {
		return false
	}
	tests, output := s.Check() == shell.Tests, l.Entries[i].Output
	mustSaySo := s.Hidden && (tests || s.Filtered || len(s.Writes) > 0)
	if mustSaySo || s.Picks() {
		output = l.whole(i).Output
	}
	if tests && session.RanNoTest(output) {
		return false
	}
	return !mustSaySo || session.Verdict(output) == session.Passed && (s.Head == 0 || strings.Count(strings.TrimSpace(output), "\n")+1 < s.Head)
}

// Git lists what an entry did to the checkout.
func (l *Log) Git(i int) (effects []shell.GitEffect) {
	for _, s := range l.lineWith(i, "git", " checkout", "hg ", "jj ", "svn ") {
		if effect := s.Git(); effect != shell.NoGit {
			effects = append(effects, effect)
		}
	}
	return effects
}

// Stashed reports whether an entry ran, even in part, while the session's changes
// were put aside for a moment.
func (l *Log) Stashed(at int) bool {
	const reach = 20
	// nearest is the first stash or unstash on one side of the entry.
	nearest := func(step int) shell.GitEffect {
		for i := at + step; i >= 0 && i < len(l.Entries) && (i-at)*step < reach; i += step {
			effects := slices.DeleteFunc(l.Git(i), func(e shell.GitEffect) bool { return e != shell.Stashes && e != shell.Unstashes })
			if len(effects) > 0 && step < 0 {
				return effects[len(effects)-1]
			} else if len(effects) > 0 {
				return effects[0]
			}
		}
		return shell.NoGit
	}
	own := l.Git(at)
	if slices.Contains(own, shell.Stashes) {
		return true
	}
	if line := l.Line(at); slices.Contains(own, shell.Unstashes) { // only what came before it
		return slices.ContainsFunc(line[:slices.IndexFunc(line, func(s shell.Step) bool { return s.Git() == shell.Unstashes })], func(s shell.Step) bool { return !s.Looks() })
	}
	return nearest(-1) == shell.Stashes && nearest(1) == shell.Unstashes
}
