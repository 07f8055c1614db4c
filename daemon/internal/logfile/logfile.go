// Package logfile is the daemon's own log, which holds no prompt and no history.
package logfile

import (
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/lmittmann/tint"
)

// maxLog is the size at which the log becomes daemon.log.1, replacing the last.
const maxLog = 1 << 20

// Handler writes lines for people to read.
func Handler(w io.Writer, colour bool) slog.Handler {
	return tint.NewTextHandler(w, &tint.Options{TimeFormat: time.DateTime, NoColor: !colour})
}

// File is a log of bounded size.
type File struct {
	// Path is the log, and Older what it becomes when it is full.
	Path, Older string

	mu   sync.Mutex
	file *os.File
}

func (r *File) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if info, err := os.Stat(r.Path); err != nil || info.Size() > maxLog {
		_ = r.file.Close() // a nil file only returns an error
		r.file = nil
		_ = os.Rename(r.Path, r.Older)
	}
	if r.file == nil {
		var err error
		if r.file, err = os.OpenFile(r.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return 0, err
		}
	}
	return r.file.Write(line)
}

// Close closes the file, if it was ever written.
func (r *File) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.file.Close()
}
