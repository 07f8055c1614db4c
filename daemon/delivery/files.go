package delivery

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gander/daemon/gooseconf"
	"gander/daemon/process"
	"gander/daemon/userfile"
	"gander/hookshim"
)

// Files is every file that may hold a block.
type Files struct {
	Layout gooseconf.Layout
	Paths  hookshim.Paths
}

// NewFiles returns the files that the daemon for env may write blocks to.
func NewFiles(env hookshim.Env, paths hookshim.Paths) Files {
	return Files{Layout: gooseconf.Locate(env), Paths: paths}
}

func (f Files) enrol(path string) error {
	const most = 100
	return userfile.Edit(f.Paths.MOIMLedger(), func(c userfile.Content) (userfile.Content, error) {
		paths := slices.Collect(strings.Lines(c.Text))
		if !slices.Contains(paths, path+"\n") {
			paths = append(paths[max(0, len(paths)-most):], path+"\n")
		}
		return userfile.Content{Text: strings.Join(paths, ""), Exists: true}, nil
	})
}

// Withdraw takes every block out. It needs no daemon, and is safe beside one.
func (f Files) Withdraw() error {
	paths := []string{f.Layout.Agents()}
	ledger, err := userfile.Read(f.Paths.MOIMLedger())
	for line := range strings.Lines(ledger.Text) {
		paths = append(paths, strings.TrimSuffix(line, "\n"))
	}
	errs := []error{err}
	for _, path := range append(paths, f.SweepPrivate()...) {
		errs = append(errs, userfile.Recover(path))
		if content, err := userfile.Read(path); err == nil && withoutBlocks(content) != content {
			errs = append(errs, userfile.Edit(path, setBlock("")))
		}
	}
	return errors.Join(errs...)
}

func setBlock(body string) userfile.Change {
	return func(content userfile.Content) (userfile.Content, error) { return withBlock(content, body), nil }
}

// ClearOldHints clears goose's global .goosehints of old recall.
func (f Files) ClearOldHints() error {
	return userfile.Edit(f.Layout.Hints(), WithoutOldHints(f.Layout.Hints()))
}

// PrivatePath is the MOIM file of the goose that a wrapper process becomes.
func (f Files) PrivatePath(pid int) string {
	return filepath.Join(f.Paths.MOIMDir(), strconv.Itoa(pid)+".md")
}

// SweepPrivate removes the private MOIM files whose process has ended, and
// returns the others.
func (f Files) SweepPrivate() []string {
	entries, _ := os.ReadDir(f.Paths.MOIMDir()) // the wrapper may never have run
	var living []string
	for _, entry := range entries {
		name, _, _ := strings.Cut(strings.TrimPrefix(entry.Name(), "."), ".")
		path := filepath.Join(f.Paths.MOIMDir(), entry.Name())
		if pid, _ := strconv.Atoi(name); !process.Alive(pid) {
			_ = os.Remove(path) // the next sweep tries again
		} else if path == f.PrivatePath(pid) {
			living = append(living, path)
		}
	}
	return living
}

// WritePrivate makes a private MOIM file hold the current text of the user's
// own, if they have one, and then a block.
func WritePrivate(path, userFile, body string) error {
	var content userfile.Content
	if userFile != "" {
		content, _ = userfile.Read(userFile) // goose ignores one that it cannot read
	}
	content.Exists = true
	text := withBlock(content, body).Text
	if now, err := userfile.Read(path); err == nil && now.Exists && now.Text == text {
		return nil
	} else if err == nil && now.Exists && now.Text == "" {
		return userfile.Fill(path, text)
	}
	return userfile.Overwrite(path, text)
}
