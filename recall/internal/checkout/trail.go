package checkout

import (
	"regexp"
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
)

// Trail is what a session's own git commands showed. It holds none of the entries' memory.
type Trail struct {
	seen    []sighting
	commits []ownCommit
}

// sighting is the branch that HEAD was on after an entry.
type sighting struct {
	entry  int
	time   int64
	branch string
	// switched says that the entry moved there, so that it says nothing of before.
	switched bool
}

type ownCommit struct {
	entry int
	Made
}

var (
	switchedTo = regexp.MustCompile(`(?m)^(?:Switched to(?: a new| and reset)?(?: branch)?|Already on) '(\S+)'`)
	statusLine = regexp.MustCompile(`(?m)^(?:On branch (\S+)|## (?:No commits yet on )?(\S+?)(?:\.\.\.\S.*)?)\r?$`)
	starred    = regexp.MustCompile(`(?m)^\* (\S+)`)
	committed  = regexp.MustCompile(`(?m)^\[(\S+)(?: \(root-commit\))? ([0-9a-f]{7,64})\] (.*?)\r?$`)
)

// MayShowBranch is a quick test that most entries fail.
func MayShowBranch(e session.Entry) bool {
	return e.Kind == session.Command && strings.Contains(e.Text, "git ") && prose.ContainsAny(e.Text, "checkout", "switch", "status", "branch", "commit", "--abbrev-ref")
}

// TrailOf reads a session, which should have its outputs.
func TrailOf(log *work.Log) (t Trail) {
	for i, e := range log.Entries {
		if !MayShowBranch(e) {
			continue
		}
		for _, s := range log.Line(i) {
			if s.Program() == "git" && !s.Nested && !elsewhere(log, s) {
				t.note(i, e, s, len(log.Line(i)) == 1)
			}
		}
	}
	return t
}

// elsewhere reports whether a git command may have been about another repository.
func elsewhere(log *work.Log, s shell.Step) bool {
	dir := s.Dir
	if at := slices.Index(s.Words, "-C"); at > 0 && at < slices.Index(s.Words, s.Verb()) {
		dir = s.Words[at+1]
	}
	return dir != "" && log.Outside(log.Resolve(dir, "."))
}

func (t *Trail) note(i int, e session.Entry, s shell.Step, alone bool) {
	see := func(name string, switched bool) {
		if name = branchName(name); name != "" {
			t.seen = append(t.seen, sighting{i, e.Time, name, switched})
		}
	}
	last := func(pattern *regexp.Regexp) (name string) {
		for _, match := range pattern.FindAllStringSubmatch(e.Output, -1) {
			name = strings.Join(match[1:], "")
		}
		return name
	}
	has := func(words ...string) bool {
		return slices.ContainsFunc(s.Words, func(word string) bool { return slices.Contains(words, word) })
	}
	switch verb, operands := s.Verb(), s.Operands(); {
	case verb == "checkout" || verb == "switch":
		if name := last(switchedTo); name != "" {
			see(name, true)
		} else if at := slices.IndexFunc(s.Words, func(w string) bool { return slices.Contains([]string{"-b", "-B", "-c", "-C", "--create"}, w) }); e.Status != session.Passed {
			return
		} else if at > slices.Index(s.Words, verb) && at+1 < len(s.Words) {
			see(s.Words[at+1], true)
		} else if s.Git() == shell.Moves && len(operands) == 2 && !has("--detach") {
			see(operands[1], true)
		}
	case verb == "status":
		see(last(statusLine), false)
	case has("--show-current") || has("--abbrev-ref") && operands[len(operands)-1] == "HEAD":
		if first, _, _ := strings.Cut(e.Output, "\n"); e.Status == session.Passed && (alone || strings.HasPrefix(e.Text, s.Text)) {
			see(strings.TrimSpace(first), false)
		}
	case verb == "branch" && len(operands) == 1:
		see(last(starred), false)
	case verb == "commit":
		for _, match := range committed.FindAllStringSubmatch(e.Output, -1) {
			see(match[1], false)
			t.commits = append(t.commits, ownCommit{i, Made{strings.Clone(match[2]), strings.Clone(match[3]), branchName(match[1]), e.Time}})
		}
	}
}

// at returns the last sighting up to an entry, or else the next if that did not move HEAD.
func (t Trail) at(entry int) (s sighting, before bool) {
	next := slices.IndexFunc(t.seen, func(s sighting) bool { return s.entry > entry })
	switch {
	case next > 0:
		return t.seen[next-1], true
	case next < 0 && len(t.seen) > 0:
		return t.seen[len(t.seen)-1], true
	case next == 0 && !t.seen[0].switched:
		return t.seen[0], false
	}
	return sighting{}, false
}
