package daemon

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

func newLogger(file, console io.Writer, colour bool) *slog.Logger {
	return slog.New(slog.NewMultiHandler(newHandler(file, false), newHandler(console, colour)))
}

func newHandler(w io.Writer, colour bool) slog.Handler {
	return tint.NewTextHandler(w, &tint.Options{TimeFormat: time.DateTime, NoColor: !colour})
}

// rotatingFile is a log of bounded size.
type rotatingFile struct {
	path, older string
	mu          sync.Mutex
	file        *os.File
}

func (r *rotatingFile) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if info, err := os.Stat(r.path); err != nil || info.Size() > maxLog {
		_ = r.file.Close() // a nil file only returns an error
		r.file = nil
		_ = os.Rename(r.path, r.older)
	}
	if r.file == nil {
		var err error
		if r.file, err = os.OpenFile(r.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err != nil {
			return 0, err
		}
	}
	return r.file.Write(line)
}

func (r *rotatingFile) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	_ = r.file.Close()
}
