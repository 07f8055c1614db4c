package guard

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gander/hookshim/internal/pathname"
)

var system = pathname.Native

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
	seen := checkouts{}
	for i, rule := range f.Rules {
		switch {
		case rule.Command != "" && call.Command != "":
			if _, here := rule.root(call.Dir, seen); !here {
				continue
			}
			pattern, err := regexp.Compile(rule.Command)
			broken = errors.Join(broken, err)
			if err == nil && pattern.MatchString(strings.ReplaceAll(call.Command, "\\\n", " ")) {
				return &f.Rules[i], nil
			}
		case rule.Path != "" && call.Path != "" && rule.covers(call, seen):
			return &f.Rules[i], nil
		}
	}
	return nil, broken
}

// root returns the checkout of the rule's project that a path is in: the
// project itself, or one of its worktrees or clones.
func (r Rule) root(name string, seen checkouts) (string, bool) {
	if r.Project == "" {
		return "", true
	}
	for dir, previous := name, ""; dir != previous; dir, previous = filepath.Dir(dir), dir {
		if c := seen.at(dir); r.isFor(c.root, c.repository) {
			return dir, true
		}
	}
	return "", false
}

// checkouts remembers folders, since each rule asks about the same few.
type checkouts map[string]checkout

// checkout is a folder's main checkout and repository, or else only itself.
type checkout struct {
	root       string
	repository Repository
}

func (seen checkouts) at(dir string) checkout {
	c, ok := seen[dir]
	if !ok {
		c.root = dir
		if root, ok := mainCheckout(dir); ok {
			c = checkout{root, RepositoryAt(root)}
		}
		seen[dir] = c
	}
	return c
}

// IsFor reports whether the rule is one of the project at root.
func (r Rule) IsFor(root string) bool { return r.isFor(root, RepositoryAt(root)) }

// isFor errs towards yes. At the rule's own path, only a repository that was made at
// another time is taken for a different one.
func (r Rule) isFor(root string, repository Repository) bool {
	switch {
	case r.Marks == "" || repository.Dir == "":
		return system.Same(root, r.Project)
	case repository.Origin != "" && repository.Origin == r.Origin, repository.Made != 0 && r.hasMark(repository.Mark()):
		return true
	}
	return system.Same(root, r.Project) && strings.Contains(r.Marks+" ", fmt.Sprint("-", repository.Made, " "))
}

func (r Rule) hasMark(mark string) bool { return slices.Contains(strings.Fields(r.Marks), mark) }

// covers matches a glob as .gitignore would: one with no slash at any depth,
// any other from the project's root, and a folder with all that is in it. It
// tries the path as given and with its links resolved.
func (r Rule) covers(call Call, seen checkouts) bool {
	given := absolute(call.Path, call.Dir)
	for _, name := range []string{given, resolved(given)} {
		glob := r.Path
		root, here := r.root(name, seen)
		if strings.HasPrefix(system.ToSlash(glob), "~/") {
			_, here = r.root(call.Dir, seen)
			glob, root = glob[len("~/"):], resolved(call.Home)
		} else if system.IsAbs(glob) {
			if _, here = r.root(call.Dir, seen); here && system.Covers(resolved(glob), "", name) {
				return true
			}
			root = ""
		} else if root == "" || !system.HasFolder(glob) {
			glob = "**/" + glob
		}
		if here && system.Covers(glob, root, name) {
			return true
		}
	}
	return false
}

func absolute(name, dir string) string { return system.Abs(name, dir) }

func resolved(name string) string { return system.Real(name) }
