package install

import (
	"errors"
	"os"

	"gander/recall"
)

// RemoveOwnFiles deletes what the daemon made, which must have stopped. Unless
// purge, what the user would miss stays, and kept says so. Files go by name,
// because GANDER_HOME may be a folder that holds the user's own.
func (w Wiring) RemoveOwnFiles(purge bool) (kept bool, err error) {
	kept, err = recall.Discard(w.Paths.Data, purge)
	for _, path := range w.Paths.Disposable() {
		err = errors.Join(err, os.RemoveAll(path))
	}
	return kept, err
}
