// Package guard is the rules that refuse a tool call. The shim applies them
// itself, so they hold when the daemon is down. They prevent slips: a model
// that sets out to get around one can.
package guard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Version is the format of a rules file.
const Version = 1

// Rule refuses shell commands that match Command, or writes to files that
// match Path.
type Rule struct {
	ID      int    `json:"id,omitempty"`
	Command string `json:"command,omitempty"` // a regular expression
	Path    string `json:"path,omitempty"`    // a glob
	Reason  string `json:"reason"`
	// Project is a resolved root. Empty is all, or in a committed file its own.
	Project    string `json:"project,omitempty"`
	FailClosed bool   `json:"fail_closed,omitempty"`
	// Marks and Origin are those of the project's repository, by which the rule
	// follows it. The first mark is that of the checkout it was made in, and any
	// others, after a space, are those of its other clones.
	Marks  string `json:"marks,omitempty"`
	Origin string `json:"origin,omitempty"`
}

// File is the user's rules, or a project's committed ones.
type File struct {
	Version int    `json:"version"`
	Rules   []Rule `json:"rules"`
	// Removed are rules to take out of committed files too.
	Removed []Rule `json:"removed,omitempty"`
}

// Load reads a file. A missing one has no rules.
func Load(name string) (File, error) {
	data, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return File{}, err
	}
	file, err := Parse(data)
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return file, err
}

// Parse decodes a file.
func Parse(data []byte) (File, error) {
	file := File{Version: Version, Rules: []Rule{}}
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))); len(data) == 0 {
		return file, nil
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return File{}, fmt.Errorf("the guard rules cannot be read (%w): correct the file, or remove it", err)
	}
	if file.Version > Version {
		return File{}, errors.New("the guard rules were written by a newer gander: upgrade this one")
	}
	return file, nil
}

// Committed is the file of the rules that a team keeps in a checkout. Its plugin is
// not named gander, because it would hide the user's.
func Committed(checkout string) string {
	return filepath.Join(checkout, ".agents", "plugins", "gander-guard", "guards.json")
}

// Adopt makes the rules those of the project that committed them, in
// ROOT/.agents/plugins/NAME/.
func (f *File) Adopt(name string) {
	root, _ := filepath.Abs(filepath.Join(filepath.Dir(name), "..", "..", "..")) // unknown is all projects
	root = resolved(root)
	for i := range f.Rules {
		f.Rules[i].Project = root
	}
}

// Check says what is wrong with a rule.
func (r Rule) Check() error {
	switch {
	case (r.Command == "") == (r.Path == ""):
		return errors.New("a rule needs either --command or --path")
	case strings.TrimSpace(r.Reason) == "":
		return errors.New("a rule needs a --reason, which is what the model is told")
	}
	if _, err := regexp.Compile(r.Command); err != nil {
		return fmt.Errorf("--command is not a regular expression (%w): escape punctuation with a backslash", err)
	}
	for part := range strings.SplitSeq(system.ToSlash(r.Path), "/") {
		if _, err := path.Match(part, ""); err != nil {
			return fmt.Errorf("--path %q is not a glob: close each [, or escape it with a backslash", r.Path)
		}
	}
	if strings.Contains(r.Path, "{") && strings.Contains(r.Path, ",") {
		return fmt.Errorf("--path %q uses {a,b}, which globs here do not have: add a rule for each", r.Path)
	}
	if strings.HasPrefix(r.Path, "!") {
		return fmt.Errorf("--path %q starts with !, but rules have no exceptions: narrow the other rule, or escape it with a backslash", r.Path)
	}
	return nil
}

// Portable returns the rule as it holds in any checkout of its project: knowing the
// repository, and with an absolute path resolved, and relative if it is in the project.
func (r Rule) Portable() Rule {
	if r.Project != "" {
		if repository := RepositoryAt(r.Project); repository.Dir != "" {
			r.Marks, r.Origin = repository.Mark(), repository.Origin
		}
	}
	if r.Path = system.ToSlash(r.Path); !system.IsAbs(r.Path) {
		return r
	}
	r.Path = system.ToSlash(resolved(system.Clean(r.Path)))
	if inside, ok := system.Relative(r.Path, r.Project); ok && inside != "" {
		r.Path = "./" + inside
	}
	return r
}

// Same reports whether two rules match the same calls.
func (r Rule) Same(other Rule) bool {
	return r.Command == other.Command && r.Path == other.Path &&
		(system.Same(r.Project, other.Project) && (r.Marks == "" || other.Marks == "") || slices.ContainsFunc(strings.Fields(r.Marks), other.hasMark))
}

// FailsClosed reports whether any rule asks for tools to be refused when the
// hook breaks.
func (f File) FailsClosed() bool {
	return slices.ContainsFunc(f.Rules, func(r Rule) bool { return r.FailClosed })
}
