// Package gooseconf knows where goose keeps its configuration, and reads the
// parts of it that decide whether recall reaches the model.
package gooseconf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"go.yaml.in/yaml/v3"

	"gander/daemon/userfile"
	"gander/hookshim"
)

// Layout is goose's folders.
type Layout struct {
	Config   string
	Plugins  string
	Skills   string
	Settings string // settings.json
}

// Locate resolves goose's folders as goose does.
func Locate(env hookshim.Env) Layout {
	if root := env.Get("GOOSE_PATH_ROOT"); root != "" {
		return Layout{
			Config:   filepath.Join(root, "config"),
			Plugins:  env.Plugins(),
			Skills:   filepath.Join(root, "config", "skills"),
			Settings: filepath.Join(root, ".config", "goose", "settings.json"),
		}
	}
	home := env.Get("HOME")
	config := filepath.Join(cmp.Or(env.Get("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "goose")
	if runtime.GOOS == "windows" {
		config = filepath.Join(cmp.Or(env.Get("APPDATA"), filepath.Join(home, "AppData", "Roaming")), "Block", "goose", "config")
	}
	return Layout{
		Config:   config,
		Plugins:  env.Plugins(),
		Skills:   filepath.Join(home, ".agents", "skills"),
		Settings: filepath.Join(home, ".config", "goose", "settings.json"),
	}
}

// Agents is the file that goes into every system prompt.
func (l Layout) Agents() string { return filepath.Join(l.Config, "AGENTS.md") }

// Hints is the global .goosehints.
func (l Layout) Hints() string { return filepath.Join(l.Config, ".goosehints") }

// YAML is config.yaml.
func (l Layout) YAML() string { return filepath.Join(l.Config, "config.yaml") }

// Config is part of config.yaml.
type Config struct {
	ContextFiles Names  `yaml:"CONTEXT_FILE_NAMES"`
	ContextLimit string `yaml:"GOOSE_CONTEXT_LIMIT"`
	MOIMFile     string `yaml:"GOOSE_MOIM_MESSAGE_FILE"`
	Provider     string `yaml:"GOOSE_PROVIDER"`
	// ActiveProvider is the same, as later gooses write it.
	ActiveProvider string           `yaml:"active_provider"`
	Extensions     map[string]Entry `yaml:"extensions"`
	Plugins        map[string]Entry `yaml:"plugins"`
}

// CodeMode reports whether new sessions reach extensions only through scripts.
func (c Config) CodeMode() bool {
	entry := c.Extensions["code_execution"]
	return entry.Enabled != nil && *entry.Enabled
}

// Entry is an extension or a plugin.
type Entry struct {
	Enabled *bool  `yaml:"enabled"`
	Command string `yaml:"cmd"`
}

// Off reports whether the entry is there and switched off.
func (e Entry) Off() bool { return e.Enabled != nil && !*e.Enabled }

// Names is a list, written as one or as JSON in a string. Nil is unset.
type Names []string

// UnmarshalYAML accepts both spellings.
func (n *Names) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = ParseNames(node.Value)
		return nil
	}
	return node.Decode((*[]string)(n))
}

// ParseNames reads a JSON list. goose falls back to its defaults on anything else.
func ParseNames(text string) Names {
	var names Names
	if text == "" || json.Unmarshal([]byte(text), &names) != nil {
		return nil
	}
	return names
}

// Load reads config.yaml. A missing file is an empty Config, and a value of an
// unexpected type is left unset.
func (l Layout) Load() (Config, error) {
	var config Config
	content, err := userfile.Read(l.YAML())
	if err == nil {
		err = yaml.Unmarshal([]byte(content.Text), &config)
	}
	if _, mistyped := errors.AsType[*yaml.TypeError](err); err != nil && !mistyped {
		return config, fmt.Errorf("%s: %w", l.YAML(), err)
	}
	return config, nil
}
