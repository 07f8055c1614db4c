// Package gooses works out which goose a session belongs to.
//
// Every goose of a user's runs the same plugin, but one with other XDG variables,
// or in a Flatpak, has a store and a config folder of its own, and numbers its
// sessions as the others do. A session is its store and its id.
package gooses

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gander/daemon/delivery"
	"gander/daemon/gooseconf"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/project"
)

// flatpak is where goose Desktop's Flatpak keeps its folders, in the home folder.
const flatpak = ".var/app/io.github.block.Goose"

// Session is a running session, and the goose that holds it.
type Session struct {
	folders
	Database *history.Database // nil if the session has no row
	Live     history.Live
	// Name tells it from every other session.
	Name string
	// Problem says why its project cannot be known, and Fix what would mend that.
	Problem, Fix string
}

// NameStart is how the Name of every session with an id starts.
func NameStart(id string) string { return id + " in " }

// folders are one goose's.
type folders struct {
	Store  string
	Layout gooseconf.Layout
}

func foldersOf(env hookshim.Env) folders {
	return folders{history.LiveDatabase(env.Get), gooseconf.Locate(env)}
}

// Finder is safe for concurrent use.
type Finder struct {
	memory             *recall.Memory
	env                hookshim.Env
	variables          string // env, as a goose that has it would report it
	paths              hookshim.Paths
	installed, flatpak folders
	inspectors         sync.Map // gooseconf.Layout → *delivery.Inspector
}

// NewFinder returns the Finder of the daemon for env.
func NewFinder(memory *recall.Memory, env hookshim.Env, paths hookshim.Paths) *Finder {
	root := filepath.Join(env.Get("HOME"), flatpak)
	sandbox := hookshim.Env{"HOME=" + env.Get("HOME"), "XDG_CONFIG_HOME=" + filepath.Join(root, "config"), "XDG_DATA_HOME=" + filepath.Join(root, "data")}
	return &Finder{memory: memory, env: env, variables: strings.Join(env, "\n"), paths: paths, installed: foldersOf(env), flatpak: foldersOf(sandbox)}
}

// Inspector looks at the files of a session's goose.
func (f *Finder) Inspector(s Session) *delivery.Inspector {
	inspector, known := f.inspectors.Load(s.Layout)
	if !known {
		inspector, _ = f.inspectors.LoadOrStore(s.Layout, &delivery.Inspector{Layout: s.Layout, Home: f.env.Get("HOME"), MOIMDir: f.paths.MOIMDir()})
	}
	return inspector.(*delivery.Inspector)
}

// Find looks up a session of a goose. dir is the folder that goose says the session
// is in, or "".
func (f *Finder) Find(goose hookshim.Goose, id, dir string) Session {
	own := f.lookUp(f.foldersOf(goose), id, dir)
	if own.Store == f.flatpak.Store || !exists(f.flatpak.Store) {
		return own
	}
	// The Flatpak runs its hooks outside its sandbox, where its variables may not be set.
	sandboxed := f.lookUp(f.flatpak, id, dir)
	switch {
	case sandboxed.Database == nil:
	case own.Database == nil:
		return sandboxed
	case dir != "" || f.sameProject(own.Live.Dir, sandboxed.Live.Dir):
		return slices.MaxFunc([]Session{own, sandboxed}, func(a, b Session) int { return cmp.Compare(a.Live.Updated, b.Live.Updated) })
	case !f.sameProject(own.Live.Dir, goose.Dir):
		own.refuse("both "+own.Store+" and "+sandboxed.Store+" have a session of this id, and goose did not say which it means", "start a new session")
	}
	return own
}

// foldersOf takes a goose at its word. Where its variables name no folder, and the
// usual one is not there, they were only lost on the way to the hook.
func (f *Finder) foldersOf(goose hookshim.Goose) folders {
	if goose.Variables == f.variables || goose.Variables == "" {
		return f.installed
	}
	env := append(hookshim.Env(strings.Split(goose.Variables, "\n")), "HOME="+f.env.Get("HOME"))
	names := func(variable string) bool { return cmp.Or(env.Get(variable), env.Get("GOOSE_PATH_ROOT")) != "" }
	own := foldersOf(env)
	if hookshim.SameFile(own.Store, f.installed.Store) || !names("XDG_DATA_HOME") && !exists(own.Store) {
		own.Store = f.installed.Store
	}
	if hookshim.SameFile(own.Layout.Config, f.installed.Layout.Config) || !names("XDG_CONFIG_HOME") && !exists(own.Layout.Config) {
		own.Layout = f.installed.Layout
	}
	return own
}

func (f *Finder) lookUp(in folders, id, dir string) Session {
	const sameVariables = "start that goose with the XDG variables that gander was installed with"
	s := Session{folders: in, Name: NameStart(id) + in.Store}
	var err error
	s.Database, s.Live, err = f.memory.LiveIn(in.Store, id)
	switch {
	case err != nil && in.Store == f.installed.Store:
		s.refuse("goose's store cannot be read: run `gander doctor`", "")
	case err != nil:
		s.refuse("this goose's store, "+in.Store+", cannot be read: "+err.Error(), sameVariables)
	case s.Database == nil && in.Store != f.installed.Store:
		s.refuse("this goose's variables put its store at "+in.Store+", and the session is not there", sameVariables)
	case s.Live.Dir != "" && dir != "" && !f.sameProject(s.Live.Dir, dir):
		s.refuse("the session of this id in "+in.Store+" is in another folder, so this goose has a store that gander cannot find", sameVariables)
	}
	return s
}

// refuse forgets any row that was found, which may be another session's.
func (s *Session) refuse(problem, fix string) {
	s.Database, s.Live, s.Problem, s.Fix = nil, history.Live{Key: history.Key{ID: s.Live.ID}}, problem, fix
}

func (f *Finder) sameProject(a, b string) bool {
	return a == b || project.Same(project.Of(a, f.env.Get("HOME")), project.Of(b, f.env.Get("HOME")))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
