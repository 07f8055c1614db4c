// Package install wires gander into goose, checks that wiring, and undoes it.
//
// Installing and uninstalling are each a Plan: a list of changes to files that
// is tried in memory first. If any would fail, none is made. gander replaces or
// removes only what it can tell is its own.
package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"gander/daemon/userfile"
)

// Change is one file's part in a Plan.
type Change struct {
	Path string `json:"path"`
	What string `json:"what"`
	// Action is created, changed or removed.
	Action string `json:"action"`

	before, after userfile.Content
	edit          userfile.Change
}

// Plan is the changes that would change something.
type Plan struct {
	Changes []Change
	// Notes say what was left alone, and why.
	Notes []string
	// emptied are folders to remove afterwards, if nothing is in them.
	emptied []string
	err     error
}

func (p *Plan) add(path, what string, edit userfile.Change) {
	before, err := userfile.Read(path)
	after := before
	if err == nil {
		after, err = edit(before)
	}
	switch {
	case err != nil:
		p.err = errors.Join(p.err, fmt.Errorf("%s: %w", path, err))
	case after != before:
		p.Changes = append(p.Changes, Change{path, what, action(before, after), before, after, edit})
	}
}

// Preview describes a change that is made by other means.
func Preview(path, what string, before, after userfile.Content) Change {
	return Change{Path: path, What: what, Action: action(before, after), before: before, after: after}
}

func action(before, after userfile.Content) string {
	switch {
	case !before.Exists:
		return "created"
	case !after.Exists:
		return "removed"
	}
	return "changed"
}

func (p *Plan) done() (*Plan, error) {
	if p.err != nil {
		return nil, fmt.Errorf("%w\nNothing was changed", p.err)
	}
	return p, nil
}

// anyText is the mark of a file whose place alone makes it gander's.
const anyText = ""

func isOurs(now userfile.Content, mark string) bool {
	return strings.TrimSpace(now.Text) == "" || strings.Contains(now.Text, mark)
}

// write writes a file of gander's, which mark identifies.
func (p *Plan) write(path, what, mark, text string) {
	p.add(path, what, func(now userfile.Content) (userfile.Content, error) {
		if !isOurs(now, mark) {
			return now, errors.New("gander did not write this file: move it away and try again")
		}
		return userfile.Content{Text: text, Exists: true}, nil
	})
}

// remove is the inverse of write. It leaves a file that is someone else's.
func (p *Plan) remove(path, what, mark string) {
	p.add(path, what, func(now userfile.Content) (userfile.Content, error) {
		if !isOurs(now, mark) {
			return now, nil
		}
		return userfile.Content{}, nil
	})
}

// discard removes a file that is unwanted. A link leads to one that is the
// user's to delete.
func (p *Plan) discard(path, what string, unwanted func(text string) bool) {
	p.add(path, what, func(now userfile.Content) (userfile.Content, error) {
		if unwanted(now.Text) && userfile.Target(path) == path {
			return userfile.Content{}, nil
		}
		return now, nil
	})
}

// Apply makes the changes, each to the file as it is by then.
func (p *Plan) Apply() error {
	for _, c := range p.Changes {
		if err := userfile.Edit(c.Path, c.edit); err != nil {
			return err
		}
	}
	p.Tidy()
	return nil
}

// Tidy removes the folders that gander made, once they are empty.
func (p *Plan) Tidy() {
	slices.SortFunc(p.emptied, func(a, b string) int { return len(b) - len(a) })
	for _, dir := range p.emptied {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir) // one that is in use stays
		}
	}
}

// Diff shows the change as a unified diff.
func (c Change) Diff() string {
	name := func(content userfile.Content) string {
		if !content.Exists {
			return os.DevNull
		}
		return c.Path
	}
	return udiff.Unified(name(c.before), name(c.after), c.before.Text, c.after.Text)
}

// missingFolders lists dir and those above it that do not exist.
func missingFolders(dir string) []string {
	var missing []string
	for _, err := os.Lstat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Lstat(dir) {
		missing, dir = append(missing, dir), filepath.Dir(dir)
	}
	return missing
}
