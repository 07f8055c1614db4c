// Package rig runs the real programs for tests, each test in a temporary HOME.
// Only the model is faked.
package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"gander/daemon"
	"gander/daemon/gooseconf"
	"gander/hookshim"
	"gander/recall/history"
	"gander/recall/project"
	"gander/service/setup"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// commandLimit ends a program that hangs.
const commandLimit = 5 * time.Minute

var built struct {
	sync.Once
	dir string
	err error
}

// Main runs a package's tests, and removes the programs built for them.
func Main(m *testing.M) {
	if record := os.Getenv(agentVariable); record != "" {
		if err := actAsAgent(record); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}
	need.Main(m)
	if built.dir != "" {
		_ = errors.Join(os.RemoveAll(built.dir), os.RemoveAll(built.dir+"-released"))
	}
}

// Programs returns a folder that holds gander and gander-hook, built from the checkout.
func Programs(t testing.TB) string {
	t.Helper()
	if dir := os.Getenv("GANDER_TEST_PROGRAMS"); dir != "" { // where there is no compiler, as under Wine
		return dir
	}
	built.Do(func() {
		if built.dir, built.err = os.MkdirTemp("", "gander-bin"); built.err == nil {
			built.err = errors.Join(os.Chmod(built.dir, 0o755), Build(goosetest.Checkout(t), built.dir))
		}
	})
	expect.NoError(t, built.err)
	return built.dir
}

// Build builds the programs of a checkout as the README says.
func Build(checkout, into string, flags ...string) error {
	cmd := exec.Command("go", append(append([]string{"build", "-o", into + string(filepath.Separator)}, flags...), "./...")...)
	cmd.Dir, cmd.Env = checkout, append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

// Home is a user's home, with nothing in it.
type Home struct {
	T   testing.TB
	Dir string
	// Bin is the folder of the gander that the user runs.
	Bin string
	// Env is the user's environment. A later entry replaces an earlier one.
	Env []string

	store *goosetest.Store
	hooks map[string]string
}

// New makes a home. Its daemon is stopped when the test ends.
func New(t testing.TB) *Home { return NewNamed(t, "home") }

// NewNamed makes a home whose folder has the given name.
func NewNamed(t testing.TB, name string) *Home {
	t.Helper()
	base, err := os.MkdirTemp("", "g")
	expect.NoError(t, err)
	h := &Home{T: t, Dir: filepath.Join(project.Real(base), name), Bin: Programs(t)}
	expect.NoError(t, os.MkdirAll(h.Dir, 0o755))
	h.Env = []string{"HOME=" + h.Dir, "PATH=/usr/bin:/bin", "TZ=UTC"}
	if runtime.GOOS == "windows" {
		h.Env = []string{"USERPROFILE=" + h.Dir, "HOME=" + h.Dir, "PATH=" + os.Getenv("PATH"), "PATHEXT=" + os.Getenv("PATHEXT"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	}
	t.Cleanup(func() {
		if _, err := daemon.Stop(h.Client()); err != nil {
			t.Error(err)
		}
		if log := h.Read(h.Client().Paths.Log()); t.Failed() || strings.Contains(log, "panic") {
			t.Errorf("the daemon's log:\n%s", log)
		}
		_ = os.RemoveAll(base)
	})
	return h
}

// Setenv sets a variable for everything that the user runs from now on.
func (h *Home) Setenv(name, value string) { h.Env = append(h.Env, name+"="+value) }

// Getenv returns one of the user's variables.
func (h *Home) Getenv(name string) (value string) {
	for _, pair := range h.Env {
		if rest, ok := strings.CutPrefix(pair, name+"="); ok {
			value = rest
		}
	}
	return value
}

// OnPath puts a folder first on the user's PATH.
func (h *Home) OnPath(dir string) {
	h.Setenv("PATH", dir+string(os.PathListSeparator)+h.Getenv("PATH"))
}

// Client talks to the home's daemon.
func (h *Home) Client() *hookshim.Client {
	var env hookshim.Env
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "GOOSE_PATH_ROOT", "GANDER_HOME"} {
		if value := h.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	client, err := hookshim.NewClient(env)
	expect.NoError(h.T, err)
	return client
}

// Layout is goose's folders.
func (h *Home) Layout() gooseconf.Layout { return gooseconf.Locate(h.Client().Env) }

// Agents is what AGENTS.md holds now.
func (h *Home) Agents() string { return h.Read(h.Layout().Agents()) }

// StorePath is goose's sessions.db.
func (h *Home) StorePath() string { return history.LiveDatabase(h.Client().Env.Get) }

// Store opens goose's sessions.db for writing, creating it if need be.
func (h *Home) Store() *goosetest.Store {
	if h.store == nil || h.store.DB.Ping() != nil {
		h.store = goosetest.Open(h.T, h.StorePath())
	}
	return h.store
}

// Path resolves a path against the home.
func (h *Home) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(h.Dir, path)
}

// Project makes a folder, and returns its path.
func (h *Home) Project(name string) string {
	expect.NoError(h.T, os.MkdirAll(h.Path(name), 0o755))
	return h.Path(name)
}

// Write writes a file, and returns its path. A script is made executable.
func (h *Home) Write(path, text string) string {
	h.T.Helper()
	path = h.Path(path)
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	expect.NoError(h.T, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), mode)))
	return path
}

// Read returns a file's text, or "" if there is no such file.
func (h *Home) Read(path string) string {
	data, _ := os.ReadFile(h.Path(path))
	return string(data)
}

// Command prepares a program to run as the user, in dir.
func (h *Home) Command(dir, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	h.T.Cleanup(cancel)
	if program == "gander" {
		program = filepath.Join(h.Bin, program)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = h.Path(dir), append([]string(nil), h.Env...)
	return cmd
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Output is both streams.
func (r Result) Output() string { return r.Stdout + r.Stderr }

// Finish runs a command to its end.
func Finish(cmd *exec.Cmd) Result {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return Result{Stderr: err.Error(), Status: -1}
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Try runs gander in dir.
func (h *Home) Try(dir string, args ...string) Result {
	return Finish(h.Command(dir, "gander", args...))
}

// Must runs a program in dir, requires success, and returns its stdout.
func (h *Home) Must(dir, program string, args ...string) string {
	h.T.Helper()
	r := Finish(h.Command(dir, program, args...))
	if r.Status != 0 {
		h.T.Fatalf("%s %q exited %d:\n%s", program, args, r.Status, r.Output())
	}
	return r.Stdout
}

// Gander runs gander in the home folder, requires success, and returns its stdout.
func (h *Home) Gander(args ...string) string {
	h.T.Helper()
	return h.Must("", "gander", args...)
}

// Install wires gander in, with no OS service.
func (h *Home) Install() *Home {
	h.T.Helper()
	h.Gander("install", "--no-service")
	h.ReadHooks()
	return h
}

// JSON runs gander with --json, and decodes what it prints.
func JSON[T any](h *Home, args ...string) T {
	h.T.Helper()
	var value T
	expect.NoError(h.T, json.Unmarshal([]byte(h.Gander(append(args, "--json")...)), &value))
	return value
}

// Status is `gander status`.
func (h *Home) Status() setup.Status { return JSON[setup.Status](h, "status") }

// Search returns the ids that a search of every project finds, best first.
func (h *Home) Search(query string) string {
	h.T.Helper()
	var ids []string
	for _, hit := range JSON[daemon.SearchReply](h, "search", "--all", query).Hits {
		ids = append(ids, hit.ID)
	}
	return strings.Join(ids, " ")
}

// Git runs git in dir.
func (h *Home) Git(dir string, args ...string) string {
	h.T.Helper()
	need.Program(h.T, "git")
	return h.Must(dir, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)...)
}

// MoveProgramsTo gives the user a copy of both programs in another folder.
func (h *Home) MoveProgramsTo(dir string) {
	h.T.Helper()
	expect.NoError(h.T, os.CopyFS(h.Path(dir), os.DirFS(Programs(h.T))))
	h.Bin = h.Path(dir)
}
