package rig

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"

	"gander/testdata/support/expect"
)

// Pages is a running `gander view`, or `gander demo --view`.
type Pages struct {
	home *Home
	Cmd  *exec.Cmd
	// Address is what it printed.
	Address string
}

// Serve starts a gander that prints an address. It is stopped when the test ends.
func (h *Home) Serve(dir string, args ...string) *Pages {
	h.T.Helper()
	p := &Pages{home: h, Cmd: h.Command(dir, "gander", args...)}
	var stderr strings.Builder
	p.Cmd.Stderr = &stderr
	stdout, err := p.Cmd.StdoutPipe()
	expect.NoError(h.T, err)
	expect.NoError(h.T, p.Cmd.Start())
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		h.T.Fatalf("gander %q printed no address (%v): %s", args, p.Cmd.Wait(), &stderr)
	}
	p.Address = strings.TrimSpace(line)
	h.T.Cleanup(func() { p.Interrupt() })
	return p
}

// Interrupt is Ctrl-C. It returns the exit status.
func (p *Pages) Interrupt() int {
	if p.Cmd.ProcessState == nil {
		if p.Cmd.Process.Signal(os.Interrupt) != nil { // as on Windows
			_ = p.Cmd.Process.Kill()
		}
		_ = p.Cmd.Wait() // the status says how it went
	}
	return p.Cmd.ProcessState.ExitCode()
}

// Get requires that a page, named relative to the first, is served, and returns its HTML.
func (p *Pages) Get(page string) string {
	t := p.home.T
	t.Helper()
	response, err := http.Get(p.Address + page)
	expect.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	html, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: status %d, %v\n%s", page, response.StatusCode, err, html)
	}
	return string(html)
}
