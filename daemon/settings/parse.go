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
	keys := []string{"exclude", "share", "sources", "budget", "strictness", "fixes", "banner", "allow_tracked"}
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
	case "sources":
		s.Sources, err = sources(value)
	case "budget":
		s.Budget, _ = strconv.Atoi(value.Value) // what is no number is out of range
		if s.Budget < minBudget || s.Budget > maxBudget {
			return at(value, "budget is %q: give a number of bytes from %d to %d", value.Value, minBudget, maxBudget)
		}
	case "strictness":
		s.Strictness, err = strictness(value)
	case "fixes":
		s.Fixes, err = boolean(key, value)
	case "banner":
		s.Banner, err = boolean(key, value)
	case "allow_tracked":
		s.AllowTracked, err = boolean(key, value)
	}
	return err
}

func strictness(value *yaml.Node) (recall.Strictness, error) {
	switch strings.ToLower(value.Value) {
	case "loose":
		return recall.Loose, nil
	case "normal":
		return recall.Normal, nil
	case "strict":
		return recall.Strict, nil
	}
	return 0, at(value, "strictness is %q: give loose, normal or strict", value.Value)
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
		paths = append(paths, folderOf(path))
	}
	return paths, nil
}

func folderOf(path string) string {
	return project.Real(strings.TrimSuffix(hookshim.Pathnames().ToSlash(path), "/**"))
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
