package install

import (
	"fmt"
	"os"
	"strings"

	"gander/daemon/userfile"
	"gander/install/yamledit"
)

// pluginPlace is the entry that goose itself adds when it first sees the plugin.
func (w Wiring) pluginPlace() yamledit.Place {
	return yamledit.Place{Section: "plugins", Name: w.pluginDir()}
}

func (w Wiring) places() []yamledit.Place { return []yamledit.Place{w.pluginPlace()} }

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

func (w Wiring) withoutEntries(now userfile.Content, r record) (userfile.Content, error) {
	if !strings.Contains(now.Text, pluginName) {
		return now, nil // however broken it may be, nothing in it is ours
	}
	text, err := yamledit.Remove(now.Text, w.pluginPlace(), r.Sections["plugins"])
	if err != nil {
		return now, err
	}
	return userfile.Content{Text: text, Exists: !r.NoConfig || strings.TrimSpace(text) != ""}, nil
}
