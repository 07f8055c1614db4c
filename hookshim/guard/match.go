package guard

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Call is a tool call: a shell command, or a write to a path.
type Call struct {
	Command, Path string
	Dir, Home     string
}

// Refusing returns the first rule that refuses a call. A broken rule does not
// stop the others, and is returned as the error.
func (f File) Refusing(call Call) (*Rule, error) {
	if call.Command == "" && call.Path == "" {
		return nil, nil
	}
	call.Dir = resolved(call.Dir)
	var broken error
	for i, rule := range f.Rules {
		switch {
		case rule.Command != "" && call.Command != "":
			if _, here := rule.root(call.Dir); !here {
				continue
			}
			pattern, err := regexp.Compile(rule.Command)
			broken = errors.Join(broken, err)
			if err == nil && pattern.MatchString(strings.ReplaceAll(call.Command, "\\\n", " ")) {
				return &f.Rules[i], nil
			}
		case rule.Path != "" && call.Path != "" && rule.covers(call):
			return &f.Rules[i], nil
		}
	}
	return nil, broken
}

// root returns the checkout of the rule's project that a path is in: the
// project itself, or one of its worktrees.
func (r Rule) root(name string) (string, bool) {
	if r.Project == "" {
		return "", true
	}
	for dir, previous := name, ""; dir != previous; dir, previous = filepath.Dir(dir), dir {
		if dir == r.Project {
			return dir, true
		}
		if link, err := os.ReadFile(filepath.Join(dir, ".git")); err == nil {
			gitDir := absolute(strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")), dir)
			if worktrees := filepath.Dir(resolved(gitDir)); worktrees == filepath.Join(r.Project, ".git", "worktrees") || worktrees == filepath.Join(r.Project, "worktrees") {
				return dir, true
			}
		}
	}
	return "", false
}

// covers matches a glob as .gitignore would: one with no slash at any depth,
// any other from the project's root, and a folder with all that is in it. It
// tries the path as given and with its links resolved.
func (r Rule) covers(call Call) bool {
	given := absolute(call.Path, call.Dir)
	for _, name := range []string{given, resolved(given)} {
		glob := strings.TrimSuffix(r.Path, "/")
		root, here := r.root(name)
		if rest, ok := strings.CutPrefix(glob, "~/"); ok {
			_, here = r.root(call.Dir)
			glob, root = rest, resolved(call.Home)
		} else if filepath.IsAbs(glob) {
			_, here = r.root(call.Dir)
			root = ""
		} else if root == "" || !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		below, inside := strings.CutPrefix(filepath.ToSlash(name), filepath.ToSlash(root))
		if here && inside && match(split(glob), split(below)) {
			return true
		}
	}
	return false
}

func split(name string) []string {
	return slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
}

func match(glob, parts []string) bool {
	switch {
	case len(glob) == 0:
		return true
	case len(parts) == 0:
		return false
	case glob[0] == "**":
		return match(glob[1:], parts) || match(glob, parts[1:])
	}
	ok, _ := path.Match(glob[0], parts[0]) // a bad glob matches nothing
	return ok && match(glob[1:], parts[1:])
}

func absolute(name, dir string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// resolved follows the links in as much of a path as exists.
func resolved(name string) string {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	if dir := filepath.Dir(name); dir != name {
		return filepath.Join(resolved(dir), filepath.Base(name))
	}
	return name
}
