package install

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"gander/daemon/delivery"
	"gander/daemon/gooseconf"
	"gander/daemon/settings"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/hookshim/guard"
	"gander/install/yamledit"
)

// Wiring is one gander and the goose that it serves.
type Wiring struct {
	Env    hookshim.Env
	Paths  hookshim.Paths
	Layout gooseconf.Layout
	// Program and Hook are the paths of gander and gander-hook.
	Program, Hook string
}

// record is what uninstall needs in order to leave things as they were.
type record struct {
	// Folders did not exist before install.
	Folders []string `json:"folders"`
	// NoConfig says that config.yaml did not, and Sections how its parts stood.
	NoConfig bool                       `json:"no_config"`
	Sections map[string]yamledit.Origin `json:"sections"`
}

func (w Wiring) recordPath() string { return filepath.Join(w.Paths.Data, "before-install.json") }

func (w Wiring) readRecord() (r record, found bool) {
	data, err := os.ReadFile(w.recordPath())
	found = err == nil && json.Unmarshal(data, &r) == nil
	if r.Sections == nil {
		r.Sections = map[string]yamledit.Origin{}
	}
	return r, found
}

// Installed reports whether goose has gander's hooks.
func (w Wiring) Installed() bool {
	_, err := os.Stat(hooksPath(w.pluginDir()))
	return err == nil
}

// Install plans the wiring. others are folders that the caller may go on to
// create, which uninstall should remove again.
func (w Wiring) Install(others ...string) (*Plan, error) {
	r, found := w.readRecord()
	if !found {
		r.NoConfig, r.Sections = w.configOrigins()
	}
	rules, err := guard.Load(w.Paths.Guards())
	p := &Plan{err: err}
	p.write(manifestPath(w.pluginDir()), "goose plugin", pluginMark, manifestText(pluginName, "Recalls earlier goose sessions."))
	p.write(hooksPath(w.pluginDir()), "hooks", hookMark, shim{w.Hook, w.Env}.hooksText(rules.FailsClosed()))
	for _, a := range w.assets() {
		if !p.keepsEdited(a.path, "For gander's own, remove it and install again.", found) {
			p.write(a.path, a.what, pluginMark, a.text)
		}
	}
	w.editConfig(p, "MCP server and /gander command", func(now userfile.Content) (userfile.Content, error) { return w.withEntries(now, r) })
	p.add(w.Paths.Settings(), "settings, all optional", func(now userfile.Content) (userfile.Content, error) {
		if now.Exists {
			return now, nil
		}
		return userfile.Content{Text: settings.Starter, Exists: true}, nil
	})
	p.add(w.Layout.Hints(), "old recall cleared", delivery.WithoutOldHints(w.Layout.Hints()))

	folders := append([]string{w.Paths.Data, w.Paths.State, w.Layout.Config}, others...)
	for _, c := range p.Changes {
		folders = append(folders, filepath.Dir(c.Path))
	}
	for _, dir := range folders {
		r.Folders = append(r.Folders, missingFolders(dir)...)
	}
	slices.Sort(r.Folders)
	r.Folders = slices.Compact(r.Folders)
	changes := p.Changes
	p.Changes = nil // the record is written first, so that a failed install can be undone
	p.write(w.recordPath(), "record for uninstall", anyText, userfile.JSON(r))
	p.Changes = append(p.Changes, changes...)
	return p.done()
}

// Uninstall plans the inverse of Install. The user's settings and guard rules
// stay, unless purge, and always while another goose root uses them.
func (w Wiring) Uninstall(purge bool) (*Plan, error) {
	r, _ := w.readRecord()
	p := &Plan{emptied: append(r.Folders, filepath.Dir(hooksPath(w.pluginDir())), w.pluginDir(), filepath.Dir(w.skillPath()), w.Paths.Config, w.Paths.Data, w.Paths.State)}
	p.remove(hooksPath(w.pluginDir()), "hooks", hookMark)
	p.remove(manifestPath(w.pluginDir()), "goose plugin", pluginMark)
	for _, a := range w.assets() {
		if purge || !p.keepsEdited(a.path, "It does nothing without gander.", false) {
			p.remove(a.path, a.what, pluginMark)
		}
	}
	w.editConfig(p, "gander's entries", func(now userfile.Content) (userfile.Content, error) { return w.withoutEntries(now, r) })
	p.remove(w.recordPath(), "record for uninstall", anyText)
	if w.Paths.OthersInstalled() {
		p.Notes = append(p.Notes, "The settings and guard rules stay, because gander is installed for another goose root.")
		return p.done()
	}
	p.discard(w.Paths.Settings(), "settings", func(text string) bool { return purge || text == settings.Starter || text == settings.Template })
	p.discard(w.Paths.Guards(), "guard rules", func(text string) bool {
		file, err := guard.Parse([]byte(text))
		return purge || err == nil && len(file.Rules) == 0
	})
	return p.done()
}
