// Package osservice has the user's own service manager run the daemon: systemd,
// launchd, or a logon entry on Windows. None needs root.
//
// The managers' idea of whether the daemon runs is not trusted. Ask the socket.
package osservice

import (
	"errors"
	"os"
	"os/exec"
	"time"

	"gander/hookshim"
)

// ErrNoManager means that this session has no service manager for this home.
var ErrNoManager = errors.New("no per-user service manager is available")

// Service is the daemon of one goose root, as an OS service.
type Service struct {
	Definition
	home  string
	paths hookshim.Paths
}

// New describes the service that would run program with the paths of env.
func New(env hookshim.Env, paths hookshim.Paths, program string) Service {
	name := "gander"
	if paths.Instance != "" {
		name += "-" + paths.Instance
	}
	return Service{Definition{name, program, append([]string{"daemon"}, env.Args()...)}, env.Get("HOME"), paths}
}

// Supervise runs the daemon again and again until it exits 0, or keeps failing.
func Supervise(program string, args []string) error {
	return SuperviseWhile(func() bool { return true }, program, args)
}

// SuperviseWhile is Supervise, but starts the daemon again only if it is still wanted.
func SuperviseWhile(wanted func() bool, program string, args []string) error {
	const rest, healthy, mostFailures = 200 * time.Millisecond, 10 * time.Second, 30
	for failures := 1; ; failures++ {
		began := time.Now()
		daemon := exec.Command(program, args...)
		daemon.Stderr = os.Stderr
		leaveConsole(daemon)
		err := daemon.Run()
		if time.Since(began) > healthy {
			failures = 0
		}
		if err == nil || failures == mostFailures {
			return err
		}
		time.Sleep(rest)
		if !wanted() {
			return nil
		}
	}
}
