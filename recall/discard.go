package recall

import (
	"errors"
	"os"
	"path/filepath"

	"gander/recall/store"
)

// Discard deletes a Memory that nobody has open. Unless purge, the notes and
// the forget list stay, and kept says whether there were any.
func Discard(dir string, purge bool) (kept bool, err error) {
	if !purge {
		if store.CheckVersion(dir) != nil {
			return true, nil //nolint:nilerr // a newer store is left whole
		}
		if kept, err = store.PareKept(dir); err != nil {
			return true, err
		}
	}
	if !kept {
		err = store.RemoveKept(dir)
	}
	return kept, errors.Join(err, store.RemoveSessions(dir), os.RemoveAll(filepath.Join(dir, snapshotFolder)))
}
