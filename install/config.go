package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gander/daemon/gooseconf"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/install/yamledit"
)

// pluginPlace is the entry that goose itself adds when it first sees the plugin.
func (w Wiring) pluginPlace() yamledit.Place {
	return yamledit.Place{Section: "plugins", Name: w.pluginDir()}
}

func (w Wiring) places() []yamledit.Place {
	return []yamledit.Place{w.pluginPlace(), w.extension().Place, w.slashCommand().Place}
}

func (w Wiring) configOrigins() (missing bool, sections map[string]yamledit.Origin) {
	content, _ := userfile.Read(w.Layout.YAML()) // editing it reports any failure
	sections = map[string]yamledit.Origin{}
	for _, place := range w.places() {
		_, sections[place.Section], _ = yamledit.Get(content.Text, place, new(struct{}))
	}
	return !content.Exists, sections
}

// editConfig plans a change to config.yaml, unless the user has locked the file.
func (w Wiring) editConfig(p *Plan, what string, edit userfile.Change) {
	if info, err := os.Stat(w.Layout.YAML()); err == nil && userfile.Rewritable(info) != nil {
		p.Notes = append(p.Notes, fmt.Sprintf("%s was left alone (%s): %v", w.Layout.YAML(), what, userfile.Rewritable(info)))
		return
	}
	p.add(w.Layout.YAML(), what, func(now userfile.Content) (userfile.Content, error) {
		edited, err := edit(now)
		if err != nil {
			return now, fmt.Errorf("%w: correct the file and try again", err)
		}
		return edited, nil
	})
}

// entry is something that gander keeps in config.yaml. goose drops comments,
// so an entry is known by what it runs.
type entry struct {
	yamledit.Place
	fields  func(now entryValue) []yamledit.Field
	ours    func(entryValue) bool
	current func(entryValue) bool
}

// entryValue is the fields of an extension or a slash command that matter here.
type entryValue struct {
	gooseconf.Entry `yaml:",inline"`
	Args            []string `yaml:"args"`
	Recipe          string   `yaml:"recipe_path"`
}

func (w Wiring) extension() entry {
	const timeoutSeconds = "60"
	args := append([]string{"mcp"}, w.Env.Args()...)
	return entry{
		Place: yamledit.Place{Section: "extensions", Name: pluginName},
		fields: func(now entryValue) []yamledit.Field {
			return []yamledit.Field{
				{Key: "enabled", Value: strconv.FormatBool(!now.Off())}, {Key: "type", Value: "stdio"}, {Key: "name", Value: pluginName},
				{Key: "description", Value: "Earlier goose sessions of this project"},
				{Key: "cmd", Value: yamledit.Quote(w.Program)}, {Key: "args", Value: yamledit.List(args)}, {Key: "timeout", Value: timeoutSeconds},
			}
		},
		ours: func(v entryValue) bool {
			return len(v.Args) > 1 && v.Args[0] == "mcp" && strings.HasPrefix(v.Args[1], hookshim.EnvFlag) ||
				slices.Equal(v.Args, []string{"mcp"}) && strings.TrimSuffix(filepath.Base(v.Command), ".exe") == pluginName
		},
		current: func(v entryValue) bool { return v.Command == w.Program && slices.Equal(v.Args, args) },
	}
}

func (w Wiring) slashCommand() entry {
	return entry{
		Place: yamledit.Place{Section: "slash_commands", Name: pluginName, ListField: "command"},
		fields: func(entryValue) []yamledit.Field {
			return []yamledit.Field{{Key: "command", Value: pluginName}, {Key: "recipe_path", Value: yamledit.Quote(w.recipePath())}}
		},
		ours: func(v entryValue) bool {
			return strings.HasSuffix(v.Recipe, filepath.Join("plugins", pluginName, recipeFile))
		},
		current: func(v entryValue) bool { return v.Recipe == w.recipePath() },
	}
}

func (w Wiring) withEntries(now userfile.Content, r record) (userfile.Content, error) {
	text := now.Text
	for _, e := range []entry{w.extension(), w.slashCommand()} {
		var value entryValue
		found, _, err := yamledit.Get(text, e.Place, &value)
		switch {
		case err != nil:
			return now, err
		case found && !e.ours(value):
			return now, fmt.Errorf("%s already has an entry named %s that is not gander's", e.Section, e.Name)
		case found && e.current(value):
			continue
		}
		if text, err = yamledit.Remove(text, e.Place, r.Sections[e.Section]); err == nil {
			text, err = yamledit.Add(text, e.Place, e.fields(value))
		}
		if err != nil {
			return now, err
		}
	}
	return userfile.Content{Text: text, Exists: true}, nil
}

func (w Wiring) withoutEntries(now userfile.Content, r record) (userfile.Content, error) {
	if !strings.Contains(now.Text, pluginName) {
		return now, nil // however broken it may be, nothing in it is ours
	}
	text := now.Text
	for _, e := range []entry{{Place: w.pluginPlace(), ours: func(entryValue) bool { return true }}, w.slashCommand(), w.extension()} {
		var value entryValue
		found, _, err := yamledit.Get(text, e.Place, &value)
		if found && e.ours(value) {
			text, err = yamledit.Remove(text, e.Place, r.Sections[e.Section])
		}
		if err != nil {
			return now, err
		}
	}
	return userfile.Content{Text: text, Exists: !r.NoConfig || strings.TrimSpace(text) != ""}, nil
}
