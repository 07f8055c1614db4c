package install

import (
	"errors"
	"fmt"
	"slices"

	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/hookshim/guard"
)

const (
	// maxRemoved bounds the removed rules that are remembered for install --project.
	maxRemoved = 100
)

// AddGuard stores a rule, in place of any that matches the same calls.
func (w Wiring) AddGuard(rule guard.Rule) (guard.Rule, error) {
	if advice := shAdvice(); advice != "" && rule.FailClosed {
		return rule, errors.New("there is no sh on PATH, so no hook can run, and --fail-closed would refuse every tool: " + advice)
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
		before = file.FailsClosed()
		if err == nil {
			err = change(&file)
		}
		after = file.FailsClosed()
		return userfile.Content{Text: userfile.JSON(file), Exists: true}, err
	})
	if err != nil || !before && !after || !w.Installed() {
		return err
	}
	// The hooks keep the paths that they were installed with, whatever this shell's are.
	file, err := w.installedHooks()
	installed, found := file.shim(hookshim.PreToolUse)
	if err != nil || !found || installed.program == "" {
		return fmt.Errorf("the rule was saved, but %s is damaged: %s", hooksPath(w.pluginDir()), reinstall)
	}
	if paths, _ := installed.env.Paths(); paths.Guards() != w.Paths.Guards() {
		return nil // they apply another file's rules
	}
	p := &Plan{}
	p.write(hooksPath(w.pluginDir()), "hooks", hookMark, installed.hooksText(after))
	if p.err != nil {
		return p.err
	}
	return p.Apply()
}
