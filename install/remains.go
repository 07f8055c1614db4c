package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"gander/recall"
)

// RemoveOwnFiles deletes what the daemon made, which must have stopped. Unless
// purge, what the user would miss stays, and kept says so. Files go by name,
// because GANDER_HOME may be a folder that holds the user's own.
func (w Wiring) RemoveOwnFiles(purge bool) (kept bool, err error) {
	kept, err = recall.Discard(w.Paths.Data, purge)
	paths := []string{w.Paths.Installed(), filepath.Join(w.Paths.Data, "settings.last-good.yaml")}
	for _, name := range []string{"daemon.sock", "daemon.lock", "daemon.pid", "daemon.log", "daemon.log.1", "launch.lock", "moim-files"} {
		paths = append(paths, filepath.Join(w.Paths.State, name))
	}
	for _, path := range paths {
		if failure := os.Remove(path); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return kept, errors.Join(err, os.RemoveAll(w.Paths.MOIMDir()), os.RemoveAll(w.Paths.PauseDir()))
}
