package hookshim

import (
	"os"
	"path/filepath"
)

// PauseDir holds a file for each project in which recall is switched off.
func (p Paths) PauseDir() string { return filepath.Join(p.Data, "paused") }

// PauseFile holds a paused project's name. The empty name is everything.
func (p Paths) PauseFile(project string) string {
	return filepath.Join(p.PauseDir(), shortHash(project))
}

// Paused reports whether recall is switched off everywhere.
func (p Paths) Paused() bool { return exists(p.PauseFile("")) }

// PausedIn reports whether recall is off in a project, by either switch.
func (p Paths) PausedIn(project string) bool { return p.Paused() || exists(p.PauseFile(project)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// PausedProjects lists the projects whose own switch is off.
func (p Paths) PausedProjects() []string {
	projects := []string{}
	entries, _ := os.ReadDir(p.PauseDir()) // nothing was ever paused
	for _, entry := range entries {
		if name, _ := os.ReadFile(filepath.Join(p.PauseDir(), entry.Name())); len(name) > 0 {
			projects = append(projects, string(name))
		}
	}
	return projects
}
