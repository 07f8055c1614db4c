//go:build unix

package rig

import (
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync"

	"github.com/creack/pty"

	"gander/testdata/support/expect"
)

// Terminal is a program running on a pseudo-terminal.
type Terminal struct {
	home *Home
	cmd  *exec.Cmd
	tty  *os.File
	done chan struct{}

	mu     sync.Mutex
	screen string
	seen   int
}

// Terminal starts a command on a terminal of its own.
func (h *Home) Terminal(cmd *exec.Cmd) *Terminal {
	h.T.Helper()
	// A test that runs as a background job would pass on its ignoring of Ctrl-C.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	cmd.Env = append(cmd.Env, "TERM=xterm")
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 120})
	expect.NoError(h.T, err)
	t := &Terminal{home: h, cmd: cmd, tty: tty, done: make(chan struct{})}
	h.T.Cleanup(func() {
		if _ = tty.Close(); h.T.Failed() {
			h.T.Logf("the terminal showed:\n%q", t.Screen())
		}
	})
	go func() {
		defer close(t.done)
		for buffer := make([]byte, 4096); ; {
			n, err := tty.Read(buffer)
			t.mu.Lock()
			t.screen += string(buffer[:n])
			t.mu.Unlock()
			if err != nil {
				return
			}
		}
	}()
	return t
}

// Screen is all that the program has written.
func (t *Terminal) Screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.screen
}

// Await waits for text to appear after what was last awaited.
func (t *Terminal) Await(text string) {
	t.home.T.Helper()
	expect.Eventually(t.home.T, "the terminal shows "+text, func() bool {
		i := strings.Index(t.Screen()[t.seen:], text)
		if i >= 0 {
			t.seen += i + len(text)
		}
		return i >= 0
	})
}

// Type sends keys.
func (t *Terminal) Type(keys string) {
	_, err := t.tty.WriteString(keys)
	expect.NoError(t.home.T, err)
}

// Wait waits for the program to end, and returns all that it wrote.
func (t *Terminal) Wait() string {
	_ = t.cmd.Wait()
	<-t.done
	return t.Screen()
}
