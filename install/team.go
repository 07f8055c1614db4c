package install

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/hookshim/guard"
)

// teamCommand holds no path of this machine, and does nothing without gander.
const teamCommand = `command -v gander-hook >/dev/null 2>&1 || exit 0; gander-hook "` + hookshim.RulesFlag + `$PLUGIN_ROOT/guards.json"`

func teamDir(dir string) string { return filepath.Dir(guard.Committed(dir)) }

// CommitGuards plans writing a project's rules into dir, a checkout of it.
// Rules that teammates committed stay, unless this user has removed the same.
func (w Wiring) CommitGuards(dir, project string) (*Plan, error) {
	path := guard.Committed(dir)
	mine, err1 := guard.Load(w.Paths.Guards())
	team, err2 := guard.Load(path)
	p := &Plan{err: errors.Join(err1, err2)}
	had := len(team.Rules)
	for i, rule := range slices.Concat(mine.Removed, mine.Rules) {
		if !rule.IsFor(project) {
			continue
		}
		rule.ID, rule.Project, rule.Marks, rule.Origin = 0, "", "", ""
		at := slices.IndexFunc(team.Rules, rule.Same)
		switch removed := i < len(mine.Removed); {
		case removed:
			team.Rules = slices.DeleteFunc(team.Rules, rule.Same)
		case filepath.IsAbs(rule.Path):
			p.Notes = append(p.Notes, "The rule for "+rule.Path+" was left out, since that path is this machine's.")
		case at >= 0:
			team.Rules[at] = rule
		default:
			team.Rules = append(team.Rules, rule)
		}
	}
	if p.err == nil && had+len(team.Rules) == 0 {
		p.err = fmt.Errorf("%s has no guard rules of its own: add one there with `gander guard add`", project)
	}
	hooks := hooksFile{map[string][]hookRule{hookshim.PreToolUse: commandHook(teamCommand+ending(team.FailsClosed()), team.FailsClosed())}}
	p.write(manifestPath(teamDir(dir)), "goose plugin", pluginMark, manifestText(filepath.Base(teamDir(dir)), "This project's guard rules."))
	p.write(hooksPath(teamDir(dir)), "hook", hookMark, userfile.JSON(hooks))
	p.write(path, "guard rules", anyText, userfile.JSON(team))
	return p.done()
}

// UncommitGuards plans the inverse of CommitGuards.
func UncommitGuards(dir string) (*Plan, error) {
	plugin := teamDir(dir)
	p := &Plan{}
	p.remove(manifestPath(plugin), "goose plugin", pluginMark)
	p.remove(hooksPath(plugin), "hook", hookMark)
	p.remove(guard.Committed(dir), "guard rules", `"rules"`)
	if len(p.Changes) > 0 {
		p.emptied = []string{filepath.Dir(hooksPath(plugin)), plugin, filepath.Dir(plugin), filepath.Join(dir, ".agents")}
	}
	return p.done()
}
