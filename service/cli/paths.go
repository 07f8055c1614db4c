package cli

import (
	"fmt"
	"path/filepath"

	"gander/hookshim"
	"gander/recall/project"
	"gander/service/internal/phrase"
)

// projectOf returns the project of a --project value that must exist.
func (a *app) projectOf(dir string) (string, error) {
	dir, err := a.existingFolder(dir)
	if err != nil {
		return "", err
	}
	return project.Of(dir, a.home()), nil
}

func (a *app) existingFolder(dir string) (string, error) {
	dir, err := a.folder(dir)
	if err != nil || !project.IsFolder(dir) {
		return "", fmt.Errorf("%s is not a folder: give --project the project's folder", dir)
	}
	return dir, nil
}

// folder resolves a --project value. Empty is the current folder.
func (a *app) folder(dir string) (string, error) {
	return filepath.Abs(hookshim.ExpandHome(dir, a.home()))
}

func (a *app) home() string { return a.client.Env.Get("HOME") }

func (a *app) tilde(path string) string { return phrase.Tilde(path, a.home()) }

// scope names the project of a note or a rule.
func (a *app) scope(project string) string {
	if project == "" {
		return "all projects"
	}
	return a.tilde(project)
}
