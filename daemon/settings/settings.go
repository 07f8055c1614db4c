// Package settings reads gander's one optional settings file.
package settings

import (
	"os"
	"path/filepath"
	"slices"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
)

// The budget setting, in bytes.
const (
	defaultBudget = 1500
	minBudget     = 500
	maxBudget     = 16000
)

// Settings are the user's choices.
type Settings struct {
	Exclude      []string
	Share        [][]string
	Sources      []string // the other agents that are read
	Budget       int
	Strictness   recall.Strictness
	Fixes        bool
	Banner       bool
	AllowTracked bool
}

// Default is what holds with no file.
func Default() Settings {
	return Settings{Budget: defaultBudget, Strictness: recall.Normal, Fixes: true, Banner: true}
}

// Starter is a settings file that says what each setting does, and sets none.
const Starter = Template + `
# Say in one line, when a goose session starts, what gander has for the project.
#banner: true

# Other agents whose history is recalled too, and so goes to goose's provider.
# Taking one out erases gander's copy of it.
#sources: [claude-code, codex, opencode, gemini-cli]
`

// Template is the part of Starter that the first release wrote.
const Template = `# gander's settings. Changes apply at the next prompt.

# Folders whose sessions are neither stored nor given recall. Subfolders are
# included, and * matches within one name.
#exclude:
#  - ~/clients/*

# Groups of projects that recall each other's history.
#share:
#  - [~/src/api, ~/src/web]

# The most bytes of hits that one prompt gets, from 500 to 16000.
#budget: 1500

# How sure gander must be before it speaks: loose, normal or strict.
#strictness: normal

# Hand goose a known fix when it gives up on an error or is about to repeat one.
#fixes: true

# Write recall into AGENTS.md, or your MOIM file, even if git tracks it.
#allow_tracked: false
`

// Every program that reads history reads the settings too, so this is where recall learns the system's rules.
func init() { project.UseNaming(hookshim.Pathnames()) }

// Excludes reports whether a project, or the folder of a session in it, is at
// or below an excluded one.
func (s Settings) Excludes(name, dir string) bool {
	for _, pattern := range s.Exclude {
		for _, path := range []string{name, dir} {
			if paths := hookshim.Pathnames(); paths.IsAbs(path) && (paths.Within(path, pattern) || paths.Covers(pattern, "", path)) {
				return true
			}
		}
	}
	return false
}

// ExcludedRepositories lists those at or below the excluded folders. more says that it gave
// up before it had looked everywhere.
func (s Settings) ExcludedRepositories() (roots []string, more bool) {
	const most = 2000 // folders
	var queue []string
	for _, pattern := range s.Exclude {
		matches, _ := filepath.Glob(pattern) // a bad pattern matches nothing
		queue = append(append(queue, pattern), matches...)
	}
	for i := 0; i < min(len(queue), most); i++ {
		entries, _ := os.ReadDir(queue[i]) // a file, or a pattern, has none
		has := func(name string) bool {
			return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == name })
		}
		if has(".git") || has(".jj") || has("HEAD") && has("objects") {
			roots = append(roots, queue[i])
			continue
		}
		for _, entry := range entries {
			if entry.IsDir() {
				queue = append(queue, filepath.Join(queue[i], entry.Name()))
			}
		}
	}
	return roots, len(queue) > most
}

// ScopeIn is Scope, with each project that is shared followed to where it is now.
func (s Settings) ScopeIn(memory *recall.Memory, name string) recall.Scope {
	s.Share = slices.Clone(s.Share)
	for i, group := range s.Share {
		s.Share[i] = nil
		for _, dir := range group {
			s.Share[i] = append(s.Share[i], memory.Locate(dir).Project)
		}
	}
	return s.Scope(name)
}

// Scope is a project and those that share recall with it.
func (s Settings) Scope(name string) recall.Scope {
	scope := recall.Scope{Projects: []string{name}}
	for _, group := range s.Share {
		if slices.Contains(group, name) {
			scope.Projects = append(scope.Projects, group...)
		}
	}
	return scope
}
