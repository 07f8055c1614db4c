package follow

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/fsnotify/fsnotify"

	"gander/recall/history"
	"gander/recall/project"
)

// Watch calls hint when goose's history may have changed. It only makes the
// index fresher: the housekeeping tick and each hook look for themselves.
func Watch(ctx context.Context, locations history.Locations, ticks <-chan struct{}, hint func(), log *slog.Logger) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		log.Warn("cannot watch for changes, so will poll", "error", err)
		return
	}
	defer func() { _ = watcher.Close() }()
	// A folder that is deleted and made again is silently unwatched.
	renew := func() {
		wanted, watched := watchTargets(locations), watcher.WatchList()
		for _, path := range watched {
			if !slices.Contains(wanted, path) {
				_ = watcher.Remove(path)
			}
		}
		for _, path := range wanted {
			if !slices.Contains(watched, path) && watcher.Add(path) == nil {
				hint() // it may have changed before the watch began
			}
		}
	}
	renew()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			renew()
		case err := <-watcher.Errors: // events were lost
			log.Debug("watching", "error", err)
			hint()
		case event := <-watcher.Events:
			if project.Within(filepath.Dir(locations.Databases[0]), event.Name) {
				renew()
			} else if event.Op != fsnotify.Chmod && concerns(locations, event.Name) {
				hint()
			}
		}
	}
}

// concerns leaves out the -shm file, which merely reading the store touches.
func concerns(locations history.Locations, path string) bool {
	return strings.HasSuffix(path, ".jsonl") || slices.Contains(locations.Databases, strings.TrimSuffix(path, "-wal"))
}

func watchTargets(locations history.Locations) []string {
	var targets []string
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		// kqueue opens every file in a watched folder, and closing the database
		// would drop SQLite's locks on it. The WAL carries no lock.
		for _, database := range locations.Databases {
			targets = append(targets, database+"-wal")
		}
		return targets
	}
	// Until goose has run, the nearest folder that exists shows it arriving.
	dir := filepath.Dir(locations.Databases[0])
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	return append(append(targets, dir), locations.Folders...)
}

// WatchFile calls hint when a file may have been saved. Like Watch, it is only
// quicker than the tick.
func WatchFile(ctx context.Context, path string, ticks <-chan struct{}, hint func()) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return
	}
	defer func() { _ = watcher.Close() }()
	for {
		if len(watcher.WatchList()) == 0 {
			_ = watcher.Add(filepath.Dir(path)) // the folder may come later
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		case err := <-watcher.Errors:
			if err != nil {
				hint() // events were lost
			}
		case event := <-watcher.Events:
			if event.Name == path {
				hint()
			}
		}
	}
}
