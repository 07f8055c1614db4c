// Package settings reads gander's one optional settings file.
package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
)

// The range of the budget setting, in bytes.
const (
	minBudget = 500
	maxBudget = 16000
)

// Settings are the user's choices.
type Settings struct {
	Exclude      []string
	Share        [][]string
	Budget       int
	Strictness   recall.Strictness
	Fixes        bool
	AllowTracked bool
}

// Default is what holds with no file.
func Default() Settings { return Settings{Budget: 1500, Strictness: recall.Normal, Fixes: true} }

// Template is a settings file that says what each setting does, and sets none.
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

// Parse reads a settings file. Its errors start with the line.
func Parse(data []byte, home string) (Settings, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		message := strings.TrimPrefix(err.Error(), "yaml: ")
		if !strings.HasPrefix(message, "line ") {
			message = "line 1: " + message // the parser leaves out only this one
		}
		return Settings{}, errors.New(message)
	}
	s := Default()
	if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
		return s, nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return Settings{}, at(root, "expected settings such as `budget: 1500`")
	}
	var seen []string
	for pair := range slices.Chunk(root.Content, 2) {
		key, value := pair[0], pair[1]
		if slices.Contains(seen, key.Value) {
			return Settings{}, at(key, "%s is set twice: keep one", key.Value)
		}
		seen = append(seen, key.Value)
		if err := s.set(key, value, home); err != nil {
			return Settings{}, err
		}
	}
	return s, nil
}

func at(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

func (s *Settings) set(key, value *yaml.Node, home string) (err error) {
	keys := []string{"exclude", "share", "budget", "strictness", "fixes", "allow_tracked"}
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	switch {
	case !slices.Contains(keys, key.Value):
		return at(key, "unknown setting %q: the settings are %s", key.Value, strings.Join(keys, ", "))
	case value.Tag == "!!null":
		return nil
	}
	switch key.Value {
	case "exclude":
		s.Exclude, err = folders(value, home)
	case "share":
		s.Share, err = groups(value, home)
	case "budget":
		if s.Budget, _ = strconv.Atoi(value.Value); s.Budget < minBudget || s.Budget > maxBudget {
			return at(value, "budget is %q: give a number of bytes from %d to %d", value.Value, minBudget, maxBudget)
		}
	case "strictness":
		i := slices.Index([]string{"loose", "normal", "strict"}, strings.ToLower(value.Value))
		if i < 0 {
			return at(value, "strictness is %q: give loose, normal or strict", value.Value)
		}
		s.Strictness = []recall.Strictness{recall.Loose, recall.Normal, recall.Strict}[i]
	case "fixes":
		s.Fixes, err = boolean(key, value)
	case "allow_tracked":
		s.AllowTracked, err = boolean(key, value)
	}
	return err
}

func boolean(key, value *yaml.Node) (bool, error) {
	switch strings.ToLower(value.Value) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, at(value, "%s is %q: give true or false", key.Value, value.Value)
}

// folders reads a list of folders, or one.
func folders(node *yaml.Node, home string) ([]string, error) {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	var paths []string
	for _, item := range items {
		if item.Kind == yaml.AliasNode {
			item = item.Alias
		}
		path := hookshim.ExpandHome(item.Value, home)
		if item.Kind != yaml.ScalarNode || !filepath.IsAbs(path) {
			return nil, at(item, "%q is not a full path: start it with / or ~/", item.Value)
		}
		paths = append(paths, project.Real(strings.TrimSuffix(path, "/**")))
	}
	return paths, nil
}

// groups reads a list of lists of projects. A plain list is one group.
func groups(node *yaml.Node, home string) ([][]string, error) {
	lists := node.Content
	if node.Kind != yaml.SequenceNode || len(lists) > 0 && lists[0].Kind == yaml.ScalarNode {
		lists = []*yaml.Node{node}
	}
	var all [][]string
	for _, list := range lists {
		group, err := folders(list, home)
		if err != nil {
			return nil, err
		}
		if len(group) < 2 {
			return nil, at(list, "a group needs two projects or more, as in `- [~/src/api, ~/src/web]`")
		}
		for i, dir := range group {
			group[i] = project.Of(dir, home)
		}
		all = append(all, group)
	}
	return all, nil
}

// Excludes reports whether a project, or the folder of a session in it, is at
// or below an excluded one.
func (s Settings) Excludes(name, dir string) bool {
	for _, pattern := range s.Exclude {
		for _, path := range []string{name, dir} {
			for previous := ""; path != previous; path, previous = filepath.Dir(path), path {
				if matched, _ := filepath.Match(pattern, path); matched || path == pattern {
					return true
				}
			}
		}
	}
	return false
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
