// Package checkout says which branch a session was on, and what has become of its
// work since: whether it was merged or reverted, and how its files have changed.
//
// A question reads only a few of git's own files. git itself runs in Refresh, which
// no prompt waits for, and what that has not yet seen is left unsaid.
package checkout

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc/pool"

	"gander/recall/project"
)

// maxFollowed is how many checkouts are kept current: those last asked about.
const maxFollowed = 16

// Follower holds what is known of the checkouts in use. It is safe for concurrent use.
type Follower struct {
	home string

	refreshing sync.Mutex
	mu         sync.Mutex
	followed   []*followed // the last asked about first
}

// NewFollower returns a Follower that takes a repository at or above home for one of dotfiles.
func NewFollower(home string) *Follower { return &Follower{home: project.Real(home)} }

// followed is one working copy.
type followed struct {
	top, gitDir, common string

	reflog  atomic.Pointer[reflog]
	history atomic.Pointer[history]
}

// Checkout is a working copy as it stands now. A nil one is a folder that is in none.
type Checkout struct {
	Top string
	// Branch is "" if HEAD is detached.
	Branch string

	own *followed
}

// At returns the checkout that a folder is in, and follows it from now on.
func (f *Follower) At(dir string) *Checkout {
	if !filepath.IsAbs(dir) {
		return nil
	}
	top := project.Checkout(dir)
	if top == "" || !project.IsFolder(dir) {
		return nil
	}
	if top = project.Real(top); project.Within(f.home, top) {
		return nil
	}
	own := f.follow(top, project.GitDir(filepath.Join(top, ".git")))
	return &Checkout{Top: top, Branch: own.branch(), own: own}
}

func (f *Follower) follow(top, gitDir string) *followed {
	f.mu.Lock()
	defer f.mu.Unlock()
	var own *followed
	if i := slices.IndexFunc(f.followed, func(other *followed) bool { return other.top == top && other.gitDir == gitDir }); i >= 0 {
		own = f.followed[i]
		f.followed = slices.Delete(f.followed, i, i+1)
	} else {
		own = &followed{top: top, gitDir: gitDir, common: project.CommonDir(gitDir)}
	}
	f.followed = slices.Insert(f.followed[:min(len(f.followed), maxFollowed-1)], 0, own)
	return own
}

// Refresh asks git about each checkout that has changed.
func (f *Follower) Refresh(ctx context.Context) {
	f.refreshing.Lock()
	defer f.refreshing.Unlock()
	f.mu.Lock()
	all := slices.Clone(f.followed)
	f.mu.Unlock()
	const atOnce = 2
	reading := pool.New().WithMaxGoroutines(atOnce)
	defer reading.Wait()
	for _, own := range all {
		earlier, now := own.history.Load(), own.stamp()
		if earlier != nil && earlier.stamp == now {
			continue
		}
		reading.Go(func() {
			if read := readHistory(ctx, own, earlier); ctx.Err() == nil {
				read.stamp = now // after a failure too, so that git is not run again until something changes
				own.history.Store(read)
			}
		})
	}
}

func (f *followed) branch() string {
	head, _ := os.ReadFile(filepath.Join(f.gitDir, "HEAD")) // without one there is no branch
	_, name, _ := strings.Cut(strings.TrimSpace(string(head)), "ref: refs/heads/")
	if name == ".invalid" { // the repository keeps its refs in tables
		return ""
	}
	return name
}

// fileStamp changes when a file does.
type fileStamp struct{ size, modified int64 }

func stampOf(path ...string) fileStamp {
	info, err := os.Stat(filepath.Join(path...))
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{info.Size(), info.ModTime().UnixNano()}
}

// stamp changes with each commit, merge, switch and fetch.
type stamp [4]fileStamp

func (f *followed) stamp() stamp {
	return stamp{stampOf(f.gitDir, "logs", "HEAD"), stampOf(f.common, "refs", "heads"), stampOf(f.gitDir, "FETCH_HEAD"), stampOf(f.common, "reftable")}
}

// known is what git last said, which is never nil, and whether that still holds.
func (c *Checkout) known() (h *history, current bool) {
	if h = c.own.history.Load(); h == nil {
		return &history{}, false
	}
	return h, len(h.line) > 0 && h.stamp == c.own.stamp()
}

// Changed reports whether a Refresh would run git. c may be nil.
func (c *Checkout) Changed() bool {
	if c == nil {
		return false
	}
	h := c.own.history.Load()
	return h == nil || h.stamp != c.own.stamp()
}

// State is how a checkout stands, and what git last said of it. It can be compared.
type State struct {
	branch  string
	stamp   stamp
	history *history
}

// State is the zero State if c is nil.
func (c *Checkout) State() State {
	if c == nil {
		return State{}
	}
	return State{c.Branch, c.own.stamp(), c.own.history.Load()}
}

// HasHistory reports whether git has told of any commit. c may be nil.
func (c *Checkout) HasHistory() bool {
	return c != nil && c.own.history.Load() != nil && len(c.own.history.Load().line) > 0
}

// IsTrunk reports whether a branch is one that others are merged into. c may be nil.
func (c *Checkout) IsTrunk(branch string) bool {
	if c != nil {
		if h := c.own.history.Load(); h != nil && h.trunk != "" && h.trunk == branch {
			return true
		}
	}
	return slices.Contains(usualTrunks, branch)
}

var usualTrunks = []string{"main", "master", "trunk"}

// Subject is what a commit says that it did.
type Subject struct {
	Time int64
	Text string
}

// SubjectsAfter lists those of HEAD's commits from after a time. c may be nil.
func (c *Checkout) SubjectsAfter(time int64) (subjects []Subject) {
	if c == nil || c.own.history.Load() == nil {
		return nil
	}
	for _, made := range c.own.history.Load().line {
		if made.time > time && made.reverts == "" {
			subjects = append(subjects, Subject{made.time, made.subject()})
		}
	}
	return subjects
}
