package install

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"

	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/hookshim/guard"
)

const (
	// teamPlugin is not named gander, because it would hide the user's plugin.
	teamPlugin = "gander-guard"
	// teamCommand holds no path of this machine, and does nothing without gander.
	teamCommand = `command -v gander-hook >/dev/null 2>&1 || exit 0; exec gander-hook "` + hookshim.RulesFlag + `$PLUGIN_ROOT/guards.json"`
	maxRemoved  = 100
)

// AddGuard stores a rule, in place of any that matches the same calls.
func (w Wiring) AddGuard(rule guard.Rule) (guard.Rule, error) {
	if _, err := exec.LookPath("sh"); err != nil && rule.FailClosed {
		return rule, errors.New("there is no sh on PATH, so no hook can run, and --fail-closed would refuse every tool: install one first (on Windows, Git for Windows has it)")
	}
	err := w.editGuards(func(file *guard.File) error {
		file.Removed = slices.DeleteFunc(file.Removed, rule.Same)
		if i := slices.IndexFunc(file.Rules, rule.Same); i >= 0 {
			rule.ID = file.Rules[i].ID
			file.Rules[i] = rule
			return nil
		}
		rule.ID = 1
		for _, r := range slices.Concat(file.Rules, file.Removed) {
			rule.ID = max(rule.ID, r.ID+1)
		}
		file.Rules = append(file.Rules, rule)
		return nil
	})
	return rule, err
}

// RemoveGuard deletes a rule, and returns it.
func (w Wiring) RemoveGuard(id int) (rule guard.Rule, err error) {
	err = w.editGuards(func(file *guard.File) error {
		i := slices.IndexFunc(file.Rules, func(r guard.Rule) bool { return r.ID == id })
		if i < 0 {
			return fmt.Errorf("there is no rule %d: `gander guard list` shows them", id)
		}
		rule = file.Rules[i]
		file.Rules, file.Removed = slices.Delete(file.Rules, i, i+1), append(file.Removed[max(0, len(file.Removed)-maxRemoved):], rule)
		return nil
	})
	return rule, err
}

// editGuards changes the rules, and then the hook if it must now fail otherwise.
func (w Wiring) editGuards(change func(*guard.File) error) error {
	var before, after bool
	err := userfile.Edit(w.Paths.Guards(), func(now userfile.Content) (userfile.Content, error) {
		file, err := guard.Parse([]byte(now.Text))
		if before = file.FailsClosed(); err == nil {
			err = change(&file)
		}
		after = file.FailsClosed()
		return userfile.Content{Text: jsonText(file), Exists: true}, err
	})
	if err != nil || !before && !after || !w.Installed() {
		return err
	}
	p := &Plan{}
	if p.own(hooksPath(w.pluginDir()), "hooks", hookMark, w.hooksText(after)); p.err != nil {
		return p.err
	}
	return p.Apply()
}

func teamDir(dir string) string { return filepath.Join(dir, ".agents", "plugins", teamPlugin) }

// CommitGuards plans writing a project's rules into dir, a checkout of it.
// Rules that teammates committed stay, unless this user has removed the same.
func (w Wiring) CommitGuards(dir, project string) (*Plan, error) {
	path := filepath.Join(teamDir(dir), "guards.json")
	mine, err1 := guard.Load(w.Paths.Guards())
	team, err2 := guard.Load(path)
	p := &Plan{err: errors.Join(err1, err2)}
	had := len(team.Rules)
	for i, rule := range slices.Concat(mine.Removed, mine.Rules) {
		if rule.Project != project {
			continue
		}
		rule.ID, rule.Project = 0, ""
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
	hooks := hooksFile{map[string][]hookRule{hookshim.PreToolUse: commandHook(teamCommand, team.FailsClosed())}}
	p.own(manifestPath(teamDir(dir)), "goose plugin", pluginMark, manifestText(teamPlugin, "This project's guard rules."))
	p.own(hooksPath(teamDir(dir)), "hook", hookMark, jsonText(hooks))
	p.own(path, "guard rules", "", jsonText(team))
	return p.done()
}

// UncommitGuards plans the inverse of CommitGuards.
func UncommitGuards(dir string) (*Plan, error) {
	plugin := teamDir(dir)
	p := &Plan{}
	p.own(manifestPath(plugin), "goose plugin", pluginMark, "")
	p.own(hooksPath(plugin), "hook", hookMark, "")
	p.own(filepath.Join(plugin, "guards.json"), "guard rules", `"rules"`, "")
	if len(p.Changes) > 0 {
		p.emptied = []string{filepath.Dir(hooksPath(plugin)), plugin, filepath.Dir(plugin), filepath.Join(dir, ".agents")}
	}
	return p.done()
}
