package shell

import (
	"path"
	"slices"
	"strings"
)

// GitEffect is how a step changes the files of a checkout.
type GitEffect int

// The effects.
const (
	NoGit     GitEffect = iota
	Stashes             // puts changes aside
	Unstashes           // brings them back
	Discards            // throws changes away: those of Discarded, or else all
	Reverts             // takes a commit back
	Moves               // to other code, as a pull or another branch does
)

// Git says what a step does to the checkout.
func (s Step) Git() GitEffect {
	if s.Program() != "git" {
		return s.otherVersioning()
	}
	operands := append(s.Operands(), "", "")
	switch operands[0] {
	case "stash":
		switch operands[1] {
		case "pop", "apply":
			return Unstashes
		case "list", "show", "drop", "clear":
			return NoGit
		}
		return Stashes
	case "restore":
		if !s.has("--staged", "-S") || s.has("--worktree", "-W") {
			return Discards
		}
	case "checkout":
		if s.has("--", ".") || path.Ext(operands[1]) != "" && !s.has("-b", "-B") {
			return Discards
		}
		fallthrough
	case "switch":
		if !s.has("-b", "-B", "-c", "-C") || operands[2] != "" { // a new branch here changes no file
			return Moves
		}
	case "reset":
		if s.has("--hard") && strings.ContainsAny(operands[1], "~^") {
			return Reverts
		} else if s.has("--hard") {
			return Discards
		}
	case "show", "cat-file": // another version of a file, written over it
		if slices.ContainsFunc(operands, func(operand string) bool {
			_, file, _ := strings.Cut(operand, ":")
			return slices.Contains(s.Writes, file)
		}) {
			return Moves
		}
	case "revert":
		return Reverts
	case "pull", "merge", "rebase", "cherry-pick", "am", "apply", "bisect", "clean":
		return Moves
	}
	return NoGit
}

// otherVersioning says no more than whether another program brings other code into the checkout.
func (s Step) otherVersioning() GitEffect {
	switch s.Program() {
	case "gh", "glab":
		if s.has("checkout") {
			return Moves
		}
	case "hg", "jj", "svn":
		if !probingVerbs[s.Verb()] && !slices.Contains([]string{"", "st", "add", "commit", "ci", "push", "git", "bookmark"}, s.Verb()) && !s.has("list", "log") {
			return Moves
		}
	}
	return NoGit
}

// Discarded lists the paths whose changes a step Discards. None means all.
func (s Step) Discarded() []string {
	if s.Git() != Discards || s.Verb() == "reset" {
		return nil
	} else if at := slices.Index(s.Words, "--"); at >= 0 {
		return s.Words[at+1:]
	}
	return s.Operands()[1:]
}
