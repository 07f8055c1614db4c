package daemon

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"gander/daemon/delivery"
	"gander/daemon/internal/socket"
	"gander/daemon/process"
	"gander/hookshim"
	"gander/recall/store"
)

// stopWait is how long a daemon gets to leave by itself.
const stopWait = 4 * time.Second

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

// CheckStore returns store.ErrNewer if no daemon could start on the store. One
// that is running has already looked.
func CheckStore(paths hookshim.Paths) error {
	if Locked(paths) {
		return nil
	}
	return store.CheckVersion(paths.Data)
}

// CheckListening returns the error that a daemon would meet when it listens. One that is
// running has met none.
func CheckListening(paths hookshim.Paths) error {
	if err := process.MakePrivate(paths.State); err != nil {
		return err
	}
	lock := flock.New(paths.Lock(), flock.SetPermissions(0o600))
	defer func() { _ = lock.Close() }()
	if free, err := lock.TryLock(); !free {
		return err
	}
	listener, err := socket.Listen(paths.SocketFile())
	if err != nil {
		return err
	}
	return listener.Close()
}

// Stop ends the daemon however it was started, and waits until it has gone.
// One that does not answer is killed. It reports whether there was one.
func Stop(client *hookshim.Client) (bool, error) {
	paths := client.Paths
	running := Locked(paths)
	pid := 0
	for began := time.Now(); Locked(paths) || process.Alive(pid); time.Sleep(5 * time.Millisecond) {
		// The lock vouches for the pid, which its holder writes.
		if data, err := os.ReadFile(paths.PID()); err == nil && Locked(paths) {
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
	return running, delivery.NewFiles(client.Env, paths).Withdraw()
}
