package hookshim

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Installation is what install leaves for whoever must start the daemon.
type Installation struct {
	Env     Env    `json:"env"`
	Program string `json:"program"` // the gander that the service runs
	// Start is the command that starts the OS service, if one is installed.
	Start []string `json:"start,omitempty"`
}

// Installed is the file that holds the Installation.
func (p Paths) Installed() string { return filepath.Join(p.Data, "installed.json") }

// ReadInstallation returns the zero Installation where there is none.
func ReadInstallation(p Paths) Installation {
	var installation Installation
	if data, err := os.ReadFile(p.Installed()); err == nil && json.Unmarshal(data, &installation) == nil {
		return installation
	}
	return Installation{}
}

// OthersInstalled reports whether gander is installed for another goose root,
// with which this one shares its Config.
func (p Paths) OthersInstalled() bool {
	parent, stem := filepath.Split(strings.TrimSuffix(p.Data, "-"+p.Instance))
	entries, _ := os.ReadDir(parent) // then there are none
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		other := Paths{Data: filepath.Join(parent, entry.Name())}
		if !strings.HasPrefix(entry.Name(), stem) {
			return false // another program's folder
		}
		installed, err := ReadInstallation(other).Env.Paths() // a backup names the folder that it was copied from
		return err == nil && installed.Data == other.Data && other.Data != p.Data && installed.Config == p.Config
	})
}

// Program finds one of gander's two programs: beside the running one, which
// is of the same version, or else on PATH.
func Program(name string) (string, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if self, err := os.Executable(); err == nil {
		beside := filepath.Join(filepath.Dir(self), name)
		if exists(beside) {
			return beside, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("%s is neither beside this program nor on PATH: keep gander and gander-hook in one folder", name)
	}
	return path, nil
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
