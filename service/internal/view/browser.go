package view

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/cli/browser"
)

// Open shows the first page in the user's browser, and cleans up when ctx ends. If no
// browser can be started, it calls failed.
//
// Any local user can read a process's arguments. So the browser is given not the address,
// but a private file that leads to it.
func (s *Server) Open(ctx context.Context, failed func(error)) {
	dir, err := os.MkdirTemp("", "gander-view")
	if err != nil {
		failed(err)
		return
	}
	defer func() { _ = os.RemoveAll(dir) }() // the token dies with this run
	path := filepath.Join(dir, "open.html")
	const page = `<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0;url=%s"><title>gander</title><a href="%[1]s">Open gander</a>`
	opened := make(chan error, 1)
	go func() { // some openers run for as long as the browser does
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		if err := os.WriteFile(path, fmt.Appendf(nil, page, s.Address()), 0o600); err != nil {
			opened <- err
		} else if err := browser.OpenFile(path); err != nil {
			opened <- errors.New("no browser could be started: " + err.Error())
		}
	}()
	select {
	case err := <-opened:
		failed(err)
	case <-ctx.Done():
	}
}
