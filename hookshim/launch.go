package hookshim

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// launcher starts the daemon for one call.
type launcher struct {
	lock *os.File
	last time.Time
	// starting is set while the gander that was last launched runs. It may only be slow, and
	// a second would wait for its lock, and so outlive an order to stop.
	starting atomic.Bool
}

func (l *launcher) release() {
	if l.lock != nil {
		_ = l.lock.Close()
	}
}

// takeLock tries for the right to launch.
func (l *launcher) takeLock(c *Client) (err error) {
	if err = os.MkdirAll(c.Paths.State, 0o700); err == nil {
		l.lock, err = tryLock(c.Paths.launchLock())
	}
	return err
}

func (l *launcher) launch(c *Client) error {
	if l.starting.Load() || time.Since(l.last) < relaunchAfter {
		return nil
	}
	first := l.last.IsZero()
	l.last = time.Now()
	program, err := Program("gander")
	if err != nil {
		return err
	}
	// A service that points at another build would only be replaced again.
	if in := ReadInstallation(c.Paths); first && len(in.Start) > 0 && SameFile(in.Program, program) {
		if in.Start[0] == in.Program {
			return l.start(in.Program, in.Start[1:])
		}
		if spawn(in.Start[0], in.Start[1:], func() {}) == nil { // a manager's command may hang, so it holds nothing up
			return nil
		}
	}
	return l.start(program, append([]string{"daemon"}, c.Env.Args()...))
}

func (l *launcher) start(gander string, args []string) error {
	l.starting.Store(true)
	return spawn(gander, args, func() { l.starting.Store(false) })
}

// spawn starts a process that shares nothing with goose: not its terminal, its
// pipes (goose waits for those to close), its folder, or its API keys.
func spawn(program string, args []string, ended func()) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = filepath.VolumeName(program) + string(filepath.Separator)
	cmd.Env = scrubbedEnviron()
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return errors.Join(ErrDown, err)
	}
	go func() { _ = cmd.Wait(); ended() }() // a long-lived caller must leave no zombie
	return nil
}

func scrubbedEnviron() []string {
	var kept []string
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		switch strings.ToUpper(name) {
		case "PATH", "HOME", "TZ", "XDG_RUNTIME_DIR", "SYSTEMROOT", "USERPROFILE", "PATHEXT", "TEMP", "TMP":
			kept = append(kept, pair)
		}
	}
	// systemctl needs this to find the user's manager, and cron does not set it.
	if runtime.GOOS == "linux" && os.Getenv("XDG_RUNTIME_DIR") == "" {
		kept = append(kept, fmt.Sprintf("XDG_RUNTIME_DIR=/run/user/%d", os.Getuid()))
	}
	return kept
}
