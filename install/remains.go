package install

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"gander/daemon"
	"gander/recall"
)

// RemoveOwnFiles deletes what the daemon made, which must have stopped. Unless
// purge, what the user would miss stays, and kept says so. Files go by name,
// because GANDER_HOME may be a folder that holds the user's own.
func (w Wiring) RemoveOwnFiles(purge bool) (kept bool, err error) {
	if !purge {
		if err := recall.KeepDeleted(daemon.MemoryConfig(w.Env, w.Paths, slog.New(slog.DiscardHandler))); err != nil {
			return true, fmt.Errorf("the index was left, since it may have the only copy of some sessions (`gander uninstall --purge` removes it): %w", err)
		}
	}
	kept, err = recall.Discard(w.Paths.Data, purge)
	for _, path := range w.Paths.Disposable() {
		err = errors.Join(err, os.RemoveAll(path))
	}
	return kept, err
}
