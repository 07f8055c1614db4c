package hookshim

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	// startLimit is how long a caller with no deadline waits for a new daemon.
	startLimit = 15 * time.Second
	// pollEvery paces the wait for a new daemon's socket.
	pollEvery = 5 * time.Millisecond
	// maxHangUps bounds the tries of a request that may be what kills the daemon.
	maxHangUps = 2
	// relaunchAfter is how long one launch gets before the next is tried. The
	// first may have met a daemon on its way out, or a broken service.
	relaunchAfter = 600 * time.Millisecond
)

var (
	// ErrDown means that no daemon is listening.
	ErrDown = errors.New("the daemon is not running")
	// ErrUntrusted means that someone else could be behind the socket.
	ErrUntrusted = errors.New("is not private to this user")

	// ErrUninstalled means that no daemon is listening, and that none is to be started.
	ErrUninstalled = errors.New("gander has been uninstalled")

	errHungUp  = errors.New("the daemon hung up")
	errLeaving = leavingError{}
)

// leavingError is a type, since fmt.Errorf would cost every hook its first call.
type leavingError struct{}

func (leavingError) Error() string { return ErrDown.Error() + ": it is shutting down" }

func (leavingError) Unwrap() error { return ErrDown }

// Client talks to the daemon of one goose root.
type Client struct {
	Env   Env
	Paths Paths
	// AnyVersion is for a client that may outlive an upgrade, and must not
	// then replace the new daemon.
	AnyVersion bool
	// Wired is for a client that goose runs because gander was installed. A goose goes
	// on running it after an uninstall, and it must not then start a daemon.
	Wired bool
}

// NewClient resolves the paths for env. It does not connect.
func NewClient(env Env) (*Client, error) {
	paths, err := env.Paths()
	return &Client{Env: env, Paths: paths}, err
}

// Uninstalled reports whether the client is wired, and its wiring has been removed.
func (c *Client) Uninstalled() bool {
	return c.Wired && !exists(c.Paths.Installed()) && !exists(filepath.Join(c.Env.Plugins(), "gander", "hooks", "hooks.json"))
}

// Dial connects to the socket of a file in SocketDir, if that is this user's.
func Dial(file string, deadline time.Time) (*os.File, error) { return dial(file, deadline) }

// call is exchange, after whatever it takes to get a daemon of this version.
// Of many racing callers only the holder of the launch lock starts one.
func (c *Client) call(op string, deadline time.Time, request, reply any) error {
	header := Header{Op: op, Version: Version}
	if c.AnyVersion {
		header.Version = ""
	}
	giveUp := deadline
	if giveUp.IsZero() {
		giveUp = time.Now().Add(startLimit)
	}
	var launcher launcher
	defer launcher.release()
	for hangUps := 0; ; {
		err := c.exchange(header, deadline, request, reply)
		if errors.Is(err, errHungUp) && hangUps < maxHangUps { // it may have been dying
			hangUps++
			time.Sleep(pollEvery << hangUps)
			continue
		}
		if !errors.Is(err, ErrDown) {
			return err
		}
		if c.Uninstalled() {
			return ErrUninstalled
		}
		if time.Now().After(giveUp) {
			return fmt.Errorf("%w, and did not start: see %s, or run `gander daemon` to see why", ErrDown, c.Paths.Log())
		}
		switch {
		case errors.Is(err, errLeaving):
			header.Version, err = "", nil // replace a daemon once, never in a loop
		case launcher.lock != nil:
			err = launcher.launch(c)
		default:
			if err = launcher.takeLock(c); launcher.lock != nil {
				continue // to see whether its last holder succeeded
			}
		}
		if err != nil {
			return err
		}
		time.Sleep(pollEvery)
	}
}

func (c *Client) exchange(header Header, deadline time.Time, request, reply any) error {
	socket, err := dial(c.Paths.SocketFile(), deadline)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return explain(err)
	} else if err != nil {
		return err
	}
	defer func() { _ = socket.Close() }()
	if !deadline.IsZero() {
		header.Deadline = deadline.UnixNano()
		if err := socket.SetDeadline(deadline); err != nil {
			return err
		}
	}
	if err := WriteRequest(socket, header, request); err != nil {
		return explain(err)
	}
	outcome, body, err := readMessage[Outcome](socket)
	switch {
	case err != nil:
		return explain(err)
	case outcome.Leaving:
		return errLeaving
	case outcome.Error != "":
		return errors.New(outcome.Error)
	}
	return decode(body, reply)
}

func explain(err error) error {
	switch {
	case errors.Is(err, ErrTooLarge):
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Errorf("the daemon does not answer (%w): run `gander service restart`", os.ErrDeadlineExceeded)
	}
	return fmt.Errorf("%w (%w): try again", errHungUp, err)
}
