package settings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gander/recall"
)

// Agents reads names of other agents, as people type them, with or without commas between.
func Agents(typed ...string) (agents []string, err error) {
	for name := range strings.SplitSeq(strings.ToLower(strings.Join(typed, ",")), ",") {
		name = strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), "-")
		i := slices.IndexFunc(recall.OtherAgents(), func(agent string) bool { return agent == name || strings.HasPrefix(agent, name+"-") })
		switch {
		case name == "" || name == recall.Goose:
		case i < 0:
			return nil, fmt.Errorf("gander reads no agent %q: give %s", name, strings.Join(recall.OtherAgents(), ", "))
		case !slices.Contains(agents, recall.OtherAgents()[i]):
			agents = append(agents, recall.OtherAgents()[i])
		}
	}
	return agents, nil
}

// sources reads a list of agents, or one.
func sources(node *yaml.Node) ([]string, error) {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	var names []string
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return nil, at(item, "sources is a list of agents, as in `sources: [claude-code, codex]`")
		}
		if _, err := Agents(item.Value); err != nil {
			return nil, at(item, "%v", err)
		}
		names = append(names, item.Value)
	}
	return Agents(names...)
}

// WithSources returns a settings file that has some more sources. No other line changes.
func WithSources(text, home string, more []string) (string, error) {
	before, err := Parse([]byte(text), home)
	if err != nil {
		return "", err
	}
	all, _ := Agents(slices.Concat(before.Sources, more)...) // both have been read already
	if slices.Equal(all, before.Sources) {
		return text, nil
	}
	end, lines := "\n", slices.Collect(strings.Lines(text))
	if strings.Contains(text, "\r\n") {
		end = "\r\n"
	}
	line := "sources: [" + strings.Join(all, ", ") + "]" + end
	if from, to := linesOf(text, "sources"); from > 0 {
		for _, old := range lines[from-1 : to] {
			if _, comment, ok := strings.Cut(strings.TrimRight(old, "\r\n"), "#"); ok {
				line = strings.TrimSuffix(line, end) + " #" + comment + end
			}
		}
		if from == 1 && strings.HasPrefix(text, "\ufeff") {
			line = "\ufeff" + line
		}
		lines = slices.Replace(lines, from-1, to, line)
	} else if text == "" || strings.HasSuffix(text, "\n") {
		lines = append(lines, line)
	} else {
		lines = append(lines, end+line)
	}
	text = strings.Join(lines, "")
	after, err := Parse([]byte(text), home)
	if before.Sources = all; err != nil || fmt.Sprint(after) != fmt.Sprint(before) {
		return "", errors.New("it is laid out in a way that gander cannot add to: set `" + strings.TrimSpace(line) + "` in it yourself")
	}
	return text, nil
}

// linesOf finds the first and last line of a setting, counting from 1, or gives 0.
func linesOf(text, key string) (from, to int) {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return 0, 0
	}
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		if pair[0].Value == key {
			from, to = pair[0].Line, pair[0].Line
			for _, item := range pair[1].Content {
				to = item.Line
			}
		}
	}
	return from, to
}
