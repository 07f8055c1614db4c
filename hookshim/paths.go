package hookshim

import (
	"errors"
	"hash/fnv"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
)

// maxSocketPath is below the smallest sun_path, macOS's 104 bytes.
const maxSocketPath = 100

// Paths are gander's own folders for one goose root.
type Paths struct {
	Config   string // what the user edits: settings and guard rules
	Data     string // the store and the index
	State    string // the socket, locks, the log and private MOIM files
	Instance string // names a GOOSE_PATH_ROOT; empty for the default goose
}

// Paths resolves gander's folders.
func (e Env) Paths() (Paths, error) {
	home := e.Get("HOME")
	if home == "" {
		return Paths{}, errors.New("the home folder is unknown: set HOME to an absolute path")
	}
	under := func(variable, fallback string) string {
		if dir := e.Get(variable); dir != "" {
			return filepath.Join(dir, "gander")
		}
		return filepath.Join(home, fallback, "gander")
	}
	root := e.Get("GANDER_HOME")
	if root == "" && runtime.GOOS == "windows" {
		root = under("LOCALAPPDATA", `AppData\Local`)
	}
	p := Paths{Config: root, Data: filepath.Join(root, "data"), State: filepath.Join(root, "state")}
	if root == "" {
		p = Paths{
			Config: under("XDG_CONFIG_HOME", ".config"),
			Data:   under("XDG_DATA_HOME", ".local/share"),
			State:  under("XDG_STATE_HOME", ".local/state"),
		}
	}
	if gooseRoot := e.Get("GOOSE_PATH_ROOT"); gooseRoot != "" {
		p.Instance = shortHash(gooseRoot)
		p.Data += "-" + p.Instance
		p.State += "-" + p.Instance
	}
	return p, nil
}

// Socket is where the daemon listens. A state folder too long for a socket
// address gets a stand-in that does not depend on the environment.
func (p Paths) Socket() string {
	if path := filepath.Join(p.State, "daemon.sock"); len(path) <= maxSocketPath {
		return path
	}
	return filepath.Join(shortDir("gander-"+shortHash(p.State)), "daemon.sock")
}

// Lock is held by the one running daemon.
func (p Paths) Lock() string { return filepath.Join(p.State, "daemon.lock") }

// Log is the daemon's own log.
func (p Paths) Log() string { return filepath.Join(p.State, "daemon.log") }

// MOIMDir holds the wrapper's private MOIM files, each named for its process.
func (p Paths) MOIMDir() string { return filepath.Join(p.State, "moim") }

// Settings is the optional settings file.
func (p Paths) Settings() string { return filepath.Join(p.Config, "settings.yaml") }

// Guards is the user's guard rules.
func (p Paths) Guards() string { return filepath.Join(p.Config, "guards.json") }

// PauseDir holds a file for each project in which recall is switched off.
func (p Paths) PauseDir() string { return filepath.Join(p.Data, "paused") }

// PauseFile holds a paused project's name. The empty name is everything.
func (p Paths) PauseFile(project string) string {
	return filepath.Join(p.PauseDir(), shortHash(project))
}

// Paused reports whether recall is switched off everywhere.
func (p Paths) Paused() bool { return p.PausedFor("") }

// PausedFor reports whether one project's own switch is off.
func (p Paths) PausedFor(project string) bool {
	_, err := os.Stat(p.PauseFile(project))
	return err == nil
}

// PausedProjects lists the projects whose own switch is off.
func (p Paths) PausedProjects() []string {
	projects := []string{}
	entries, _ := os.ReadDir(p.PauseDir()) // nothing was ever paused
	for _, entry := range entries {
		if name, _ := os.ReadFile(filepath.Join(p.PauseDir(), entry.Name())); len(name) > 0 {
			projects = append(projects, string(name))
		}
	}
	return projects
}

func shortHash(s string) string {
	h := fnv.New64a()
	_, _ = h.Write([]byte(s)) // a hash cannot fail
	return strconv.FormatUint(h.Sum64(), 36)
}
