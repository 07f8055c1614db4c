package daemon

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"gander/daemon/process"
	"gander/hookshim"
)

// stopWait is how long a daemon gets to leave by itself.
const stopWait = 4 * time.Second

func pidFile(paths hookshim.Paths) string { return filepath.Join(paths.State, "daemon.pid") }

// Locked reports whether a daemon is running, whether or not it answers.
func Locked(paths hookshim.Paths) bool {
	if _, err := os.Stat(paths.Lock()); errors.Is(err, fs.ErrNotExist) {
		return false
	}
	lock := flock.New(paths.Lock())
	defer func() { _ = lock.Close() }()
	free, err := lock.TryLock()
	return err == nil && !free
}

// Stop ends the daemon however it was started, and waits until it has gone.
// One that does not answer is killed. It reports whether there was one.
func Stop(client *hookshim.Client) (bool, error) {
	paths := client.Paths
	running := Locked(paths)
	pid := 0
	for began := time.Now(); Locked(paths) || process.Alive(pid); time.Sleep(5 * time.Millisecond) {
		// The lock vouches for the pid, which its holder writes.
		if data, err := os.ReadFile(pidFile(paths)); err == nil && Locked(paths) {
			pid, _ = strconv.Atoi(string(data))
		}
		_, _ = StopOp.Ask(client, time.Now().Add(stopWait/4), None{}) // it may be starting or leaving
		switch waited := time.Since(began); {
		case waited > 2*stopWait:
			return running, fmt.Errorf("the daemon (pid %d) will not stop", pid)
		case waited > stopWait && process.Alive(pid):
			if p, err := os.FindProcess(pid); err == nil {
				_ = p.Kill() // the loop sees whether it worked
			}
		}
	}
	return running, Files(client.Env, paths).Withdraw()
}
