package hookshim

import (
	"cmp"
	"errors"
	"hash/fnv"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"gander/hookshim/internal/pathname"
)

// maxSocketPath is below the smallest sun_path, macOS's 104 bytes.
const maxSocketPath = 100

const socketName = "daemon.sock"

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

// Plugins is the folder of goose's plugins.
func (e Env) Plugins() string {
	return filepath.Join(cmp.Or(e.Get("GOOSE_PATH_ROOT"), e.Get("HOME")), ".agents", "plugins")
}

// Socket is where the daemon listens: on Windows a named pipe, and elsewhere a file in SocketDir.
func (p Paths) Socket() string { return Address(p.SocketFile()) }

// SocketFile is the socket itself, or on Windows an empty file that says that the pipe is ready.
func (p Paths) SocketFile() string { return filepath.Join(p.SocketDir(), socketName) }

// SocketDir is the state folder, or if that is too long for a socket's address, a stand-in
// that does not depend on the environment.
func (p Paths) SocketDir() string {
	if runtime.GOOS == "windows" || len(filepath.Join(p.State, socketName)) <= maxSocketPath {
		return p.State
	}
	return "/tmp/gander-" + shortHash(p.State) + "-" + strconv.Itoa(os.Getuid())
}

// Address is the socket that a file in SocketDir stands for. Only on Windows is it another name.
func Address(file string) string {
	if runtime.GOOS == "windows" {
		return `\\.\pipe\gander-` + shortHash(strings.ToLower(pathname.Native.Clean(file)))
	}
	return file
}

// LinkPrefix starts the name of each socket on which a `gander mcp` waits for the
// daemon. They lie beside the daemon's, and their names are no longer than its.
const LinkPrefix = "mcp-"

// Links lists the files of those sockets. On Windows each is an empty file that stands for a pipe.
func (p Paths) Links() (sockets []string) {
	dir := p.SocketDir()
	entries, _ := os.ReadDir(dir) // no folder, no sockets
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), LinkPrefix) && !entry.IsDir() && entry.Type().IsRegular() == (runtime.GOOS == "windows") {
			sockets = append(sockets, filepath.Join(dir, entry.Name()))
		}
	}
	return sockets
}

// Lock is held by the one running daemon.
func (p Paths) Lock() string { return filepath.Join(p.State, "daemon.lock") }

// Log is the daemon's own log.
func (p Paths) Log() string { return filepath.Join(p.State, "daemon.log") }

// OldLog is the one before it.
func (p Paths) OldLog() string { return p.Log() + ".1" }

// PID holds the daemon's process id, which its Lock vouches for.
func (p Paths) PID() string { return filepath.Join(p.State, "daemon.pid") }

// launchLock is held by whoever is starting the daemon.
func (p Paths) launchLock() string { return filepath.Join(p.State, "launch.lock") }

// Unanswered is there while hooks back off from a daemon that has kept one waiting. Its
// time is when that was.
func (p Paths) Unanswered() string { return filepath.Join(p.State, "unanswered") }

// MOIMLedger lists the files, besides the usual AGENTS.md, that were written to, so that a
// block can be found after the daemon that wrote it has died.
func (p Paths) MOIMLedger() string { return filepath.Join(p.State, "moim-files") }

// GoodSettings is a copy of the last settings file that had no error.
func (p Paths) GoodSettings() string { return filepath.Join(p.Data, "settings.last-good.yaml") }

// Disposable lists the files and folders that running gander leaves, other than
// its store, and that the user would not miss.
func (p Paths) Disposable() []string {
	return append(p.Links(),
		p.SocketFile(), p.Lock(), p.PID(), p.Log(), p.OldLog(), p.launchLock(), p.Unanswered(), p.MOIMLedger(), p.MOIMDir(),
		p.Installed(), p.GoodSettings(), p.PauseDir(),
	)
}

// MOIMDir holds the wrapper's private MOIM files, each named for its process.
func (p Paths) MOIMDir() string { return filepath.Join(p.State, "moim") }

// Settings is the optional settings file.
func (p Paths) Settings() string { return filepath.Join(p.Config, "settings.yaml") }

// Guards is the user's guard rules.
func (p Paths) Guards() string { return filepath.Join(p.Config, "guards.json") }

func shortHash(s string) string {
	h := fnv.New64a()
	_, _ = h.Write([]byte(s)) // a hash cannot fail
	return strconv.FormatUint(h.Sum64(), 36)
}
