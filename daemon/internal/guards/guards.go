// Package guards tells the memory what guard rules forbid, so that it never hands
// over a command that the next hook would refuse, and keeps them with their projects.
package guards

import (
	"cmp"
	"sync"

	"gander/hookshim"
	"gander/hookshim/guard"
	"gander/recall/project"
)

// Forbids returns a test of commands and of paths to write, for a goose in dir. It
// reads the user's rules and those that a team has committed there, when first used.
func Forbids(paths hookshim.Paths, home, dir string) func(command, path string) bool {
	rules := sync.OnceValue(func() guard.File {
		own, _ := guard.Load(paths.Guards()) // rules that cannot be read refuse nothing
		committed := guard.Committed(cmp.Or(project.Checkout(dir), dir))
		team, _ := guard.Load(committed)
		team.Adopt(committed)
		return guard.File{Rules: append(own.Rules, team.Rules...)}
	})
	return func(command, path string) bool {
		rule, _ := rules().Refusing(guard.Call{Command: command, Path: hookshim.ExpandHome(path, home), Dir: dir, Home: home})
		return rule != nil
	}
}
