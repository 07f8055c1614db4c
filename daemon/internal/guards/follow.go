package guards

import (
	"slices"
	"strings"
	"sync"

	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/hookshim/guard"
	"gander/recall"
)

// Follow brings the user's rules up to date with where their repositories are, and with
// the clones that each has. A rule that knows only a path learns the repository there,
// unless that has displaced the rule's own folder.
func Follow(paths hookshim.Paths, renames []recall.Rename, list func() []recall.Clone) error {
	clones := sync.OnceValue(list)
	markOf := func(c recall.Clone) string { return guard.Repository(c.Identity).Mark() }
	return edit(paths, func(rule guard.Rule) guard.Rule {
		displaced := func(r recall.Rename) bool { return r.From == rule.Project && strings.HasPrefix(r.To, r.From+" ") }
		if i := slices.IndexFunc(renames, displaced); i >= 0 && rule.Marks == "" {
			rule.Project = renames[i].To
		} else if rule.Marks == "" {
			rule = rule.Portable()
		}
		own, _, _ := strings.Cut(rule.Marks, " ")
		i := slices.IndexFunc(clones(), func(c recall.Clone) bool { return markOf(c) == own && (c.Made != 0 || c.Project == rule.Project) })
		if i < 0 {
			return rule
		}
		made := clones()[i]
		rule.Project, rule.Marks, rule.Origin = made.Project, own, made.Origin
		for _, c := range clones() {
			if c.Project == made.Project && c != made {
				rule.Marks += " " + markOf(c)
			} else if c.Project != made.Project && c.Origin == made.Origin {
				rule.Origin = "" // it is a template that both began from
			}
		}
		return rule
	})
}

// Move gives the rules of some projects to another.
func Move(paths hookshim.Paths, from []string, to string) error {
	return edit(paths, func(rule guard.Rule) guard.Rule {
		if !slices.Contains(from, rule.Project) {
			return rule
		}
		rule.Project, rule.Marks, rule.Origin = to, "", ""
		return rule.Portable()
	})
}

// edit changes each rule that has a project. It leaves the file alone if none changes, or
// if it cannot be read, which doctor reports.
func edit(paths hookshim.Paths, change func(guard.Rule) guard.Rule) error {
	return userfile.Edit(paths.Guards(), func(now userfile.Content) (userfile.Content, error) {
		file, _ := guard.Parse([]byte(now.Text))
		changed := false
		for _, rules := range [][]guard.Rule{file.Rules, file.Removed} {
			for i, rule := range rules {
				if rule.Project != "" {
					rules[i] = change(rule)
					changed = changed || rules[i] != rule
				}
			}
		}
		if changed {
			now.Text = userfile.JSON(file)
		}
		return now, nil
	})
}
