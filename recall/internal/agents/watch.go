package agents

import (
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"gander/recall/internal/session"
)

// pollEvery is how often history is looked through where it cannot be watched.
const pollEvery = 30 * time.Second

// watch knows which of an agent's files have changed, so that an idle daemon looks at none.
type watch struct {
	// tops are the folders that may not be there yet.
	tops []string
	// matters reports whether a file is history.
	matters func(path string) bool
	on      atomic.Bool

	mu       sync.Mutex
	notifier *fsnotify.Watcher // nil if it is not watching
	blind    bool              // some folder cannot be watched
	dirty    map[string]bool
	lost     bool // dirty is not all that has changed
	events   int64
	latest   time.Time
	taken    session.Stamp
}

// Turn has the source read, or not.
func (w *watch) Turn(on bool) {
	if w.on.Swap(on) != on {
		_ = w.Close() // a watcher has nothing to lose
		w.note("")
	}
}

// On reports whether the source is read.
func (w *watch) On() bool { return w.on.Load() }

// note records a change to a file, or with "" to anything.
func (w *watch) note(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.events, w.latest = w.events+1, time.Now(); path == "" {
		w.lost = true
	} else if w.dirty == nil {
		w.dirty = map[string]bool{path: true}
	} else {
		w.dirty[path] = true
	}
}

// add watches a folder. kqueue would open each of its files, so only Linux and Windows do.
func (w *watch) add(dir string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.notifier == nil && !w.blind && (runtime.GOOS == "linux" || runtime.GOOS == "windows") {
		if notifier, err := fsnotify.NewWatcher(); err == nil {
			w.notifier = notifier
			go w.listen(notifier)
		}
	}
	w.blind = w.blind || w.notifier == nil || w.notifier.Add(dir) != nil
}

func (w *watch) listen(notifier *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-notifier.Events:
			switch {
			case !open:
				return
			case w.matters(event.Name):
				w.note(event.Name)
			case event.Has(fsnotify.Create) && isFolder(event.Name), event.Has(fsnotify.Rename):
				w.note("")
			}
		case _, open := <-notifier.Errors:
			if !open {
				return
			}
			w.note("")
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Stamp changes with each event, and when a top folder comes or goes.
func (w *watch) Stamp() session.Stamp {
	var there int64
	for i, top := range w.tops {
		if w.On() && isFolder(top) {
			there |= 1 << i
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	stamp := session.Stamp{Size: w.events<<len(w.tops) | there}
	if w.blind {
		stamp.Modified = time.Now().Truncate(pollEvery).Add(-pollEvery).UnixNano()
	} else if w.events > 0 {
		stamp.Modified = w.latest.UnixNano()
	}
	return stamp
}

// Stale reports whether anything has happened since the last take.
func (w *watch) Stale() bool {
	stamp := w.Stamp()
	w.mu.Lock()
	defer w.mu.Unlock()
	return stamp != w.taken
}

// take returns the files that have changed since it was last called, and whether they are all.
func (w *watch) take() (dirty map[string]bool, all bool) {
	stamp := w.Stamp()
	w.mu.Lock()
	defer w.mu.Unlock()
	tops := int64(1)<<len(w.tops) - 1
	dirty, all = w.dirty, !w.lost && !w.blind && w.notifier != nil && stamp.Size&tops == w.taken.Size&tops
	w.dirty, w.lost, w.taken = nil, false, stamp
	return dirty, all
}

// Close stops watching until the next List.
func (w *watch) Close() error {
	w.mu.Lock()
	notifier := w.notifier
	w.notifier, w.blind = nil, false
	w.mu.Unlock()
	if notifier == nil {
		return nil
	}
	return notifier.Close()
}
