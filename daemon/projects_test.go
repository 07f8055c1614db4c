//go:build unix

package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

// month is a developer's folders and sessions, and what is true of them.
type month struct {
	t      *testing.T
	home   string
	store  *goosetest.Store
	config recall.Config
	memory *recall.Memory

	folders  map[string]folder // those that are there
	sessions map[string]string // the folder of each
	said     map[int][]string  // by project
	excluded map[int]bool
	settings settings.Settings
	serial   int
}

// folder is a project's one main checkout, or a worktree of it.
type folder struct {
	project  int
	worktree bool
}

func newMonth(t *testing.T) *month {
	m := &month{t: t, home: project.Real(t.TempDir()), folders: map[string]folder{}, sessions: map[string]string{}, said: map[int][]string{}, excluded: map[int]bool{}}
	env := hookshim.Env{"HOME=" + m.home}
	paths, err := env.Paths()
	expect.NoError(t, err)
	m.config = MemoryConfig(env, paths, slog.New(slog.DiscardHandler))
	m.store = goosetest.Open(t, m.config.LiveDatabase)
	m.sh("git init -qb main template; git -C template commit -q --allow-empty -m start")
	m.open()
	return m
}

func (m *month) open() {
	var err error
	m.memory, err = recall.Open(m.config)
	expect.NoError(m.t, err)
	m.memory.Exclude(m.settings.Excludes)
}

func (m *month) sh(format string, args ...any) {
	cmd := exec.Command("sh", "-ec", `git() { command git -c user.name=test -c user.email=test@example.invalid "$@"; }; `+fmt.Sprintf(format, args...))
	cmd.Dir, cmd.Env = m.home, append(os.Environ(), "HOME="+m.home)
	if out, err := cmd.CombinedOutput(); err != nil {
		m.t.Fatalf("%v: %v: %s", cmd.Args, err, out)
	}
}

func (m *month) path(name string) string { return filepath.Join(m.home, name) }

func (m *month) sync() {
	err := m.memory.CatchUp(context.Background(), recall.Look)
	_, erasing := m.memory.RemoveExcluded()
	expect.NoError(m.t, errors.Join(err, erasing))
}

// say has a session, new or not, take a turn in a folder.
func (m *month) say(id, name string, noted bool) {
	m.serial++
	word := fmt.Sprintf("word%dx", m.serial)
	turn := goosetest.QA("otter "+word, "Noted "+word)
	if noted {
		turn = goosetest.Turn(m.path(name), "otter "+word, "Noted "+word)
	}
	if m.sessions[id] == "" {
		m.store.Add(goosetest.Session{ID: id, Dir: m.path(name)})
	}
	m.store.Switch(id, m.path(name))
	m.store.Append(id, turn)
	m.sessions[id], m.said[m.folders[name].project] = name, append(m.said[m.folders[name].project], word)
	m.sync()
}

// dropWorktrees removes those of a project.
func (m *month) dropWorktrees(of int) {
	for name, f := range m.folders {
		if f.project == of && f.worktree {
			m.sh("git -C %s worktree remove %s", name, m.path(name))
			delete(m.folders, name)
		}
	}
}

// event does something that makes a free folder from one that is in use.
func (m *month) event(action, from, to string) {
	f := m.folders[from]
	switch {
	case action == "worktree":
		m.sh("git -C %s worktree add -q --detach %s", from, m.path(to))
		m.folders[to] = folder{f.project, true}
		return
	case f.worktree:
		m.dropWorktrees(f.project)
		return
	case action == "move":
		m.sh("mv %s %s; git -C %[2]s worktree repair", from, to)
	case action == "move to another disk":
		m.dropWorktrees(f.project)
		m.sh("cp -a %s %s; rm -rf %[1]s", from, to)
	default:
		m.dropWorktrees(f.project)
		m.sh("git clone -q %s %s; git -C %[2]s remote set-url origin https://example.invalid/%d; rm -rf %[1]s", from, to, f.project)
	}
	delete(m.folders, from)
	m.folders[to] = f
}

// heard lists what a session in a folder could be told of.
func (m *month) heard(name string) (words []string) {
	scope := recall.Scope{Projects: []string{m.memory.Locate(m.path(name)).Project}}
	for i := range m.serial + 1 {
		word := fmt.Sprintf("word%dx", i)
		if hits := m.memory.Search(recall.Search{Text: `"` + word + `"`, Scope: scope, Limit: 1}).Hits; strings.Contains(fmt.Sprint(hits), word) {
			words = append(words, word)
		}
	}
	return words
}

func TestNoProjectIsGivenAnothersTextOrLosesItsOwn(t *testing.T) {
	need.Program(t, "git")
	expect.Property(t, 12, func(r *rapid.T) {
		m := newMonth(t)
		defer func() { expect.NoError(t, m.memory.Close()) }()
		names := []string{"a", "b", "c", "d", "e"}
		actions := []string{"start", "say", "say", "say", "move", "move to another disk", "clone", "worktree", "exclude", "restart", "rebuild"}
		for step := range 30 {
			used := slices.Sorted(maps.Keys(m.folders))
			free := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(used, name) })
			action := rapid.SampledFrom(actions).Draw(r, "action")
			switch {
			case (action == "start" || len(used) == 0) && len(free) > 0:
				name := rapid.SampledFrom(free).Draw(r, "in")
				m.sh("git clone -q template %s; git -C %[1]s remote set-url origin https://example.invalid/%d", name, step)
				m.folders[name] = folder{project: step}
				m.say(fmt.Sprint("first", step), name, false)
			case action == "say" || action == "start":
				m.say(rapid.SampledFrom([]string{"1", "2", "3"}).Draw(r, "session"), rapid.SampledFrom(used).Draw(r, "in"), rapid.Bool().Draw(r, "noted"))
			case action == "exclude":
				m.toggleExclusion(rapid.SampledFrom(used).Draw(r, "folder"))
			case action == "restart", action == "rebuild":
				expect.NoError(t, m.memory.Close())
				if action == "rebuild" {
					expect.NoError(t, os.Remove(filepath.Join(m.config.Dir, "index.db")))
				}
				if m.open(); action == "rebuild" {
					m.sync()
				}
			case len(free) > 0:
				m.event(action, rapid.SampledFrom(used).Draw(r, "from"), rapid.SampledFrom(free).Draw(r, "to"))
			}
			if step%10 != 9 && !rapid.Bool().Draw(r, "look") {
				continue
			}
			m.sync()
			for _, name := range rapid.Permutation(slices.Sorted(maps.Keys(m.folders))).Draw(r, "order") {
				want := m.said[m.folders[name].project]
				if m.excluded[m.folders[name].project] {
					want = nil
				}
				if got := m.heard(name); !slices.Equal(got, want) {
					r.Fatalf("%s, of project %d, has %v, want %v", name, m.folders[name].project, got, want)
				}
			}
		}
	})
}

// toggleExclusion lets everything back in, or else excludes a project. That is first moved to
// a folder that no other has had.
func (m *month) toggleExclusion(name string) {
	if f := m.folders[name]; len(m.excluded) > 0 || f.worktree {
		m.settings.Exclude, m.excluded = nil, map[int]bool{}
	} else {
		m.serial++
		private := fmt.Sprint("client", m.serial)
		m.event("move", name, private)
		m.settings.Exclude, m.excluded[f.project] = []string{m.path(private)}, true
		m.memory.Locate(m.path(private))
	}
	m.memory.Exclude(m.settings.Excludes)
}
