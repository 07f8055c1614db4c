package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// ACP is one `goose acp` process, driven as an editor drives it.
type ACP struct {
	goose *Goose
	stdin io.Writer

	mu      sync.Mutex
	waiting []chan response // by request id
}

type response struct {
	ID     *int
	Method string
	Result struct{ SessionID string }
	Error  json.RawMessage
}

// ACP starts `goose acp` in dir, until the test ends.
func (g *Goose) ACP(how Start, dir string) *ACP {
	g.T.Helper()
	cmd := g.Cmd(how, dir, "acp", "--with-builtin", "developer")
	stdin, err := cmd.StdinPipe()
	expect.NoError(g.T, err)
	stdout, err := cmd.StdoutPipe()
	expect.NoError(g.T, err)
	expect.NoError(g.T, cmd.Start())
	g.T.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	a := &ACP{goose: g, stdin: stdin}
	go func() {
		for decoder := json.NewDecoder(stdout); ; {
			var r response
			if decoder.Decode(&r) != nil {
				return
			}
			if r.ID != nil && r.Method == "" {
				a.mu.Lock()
				a.waiting[*r.ID] <- r
				a.mu.Unlock()
			}
		}
	}()
	a.call("initialize", `{"protocolVersion":1,"clientCapabilities":{}}`)
	return a
}

func (a *ACP) call(method, params string) response {
	answer := make(chan response, 1)
	a.mu.Lock()
	_, _ = fmt.Fprintf(a.stdin, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", len(a.waiting), method, params)
	a.waiting = append(a.waiting, answer)
	a.mu.Unlock()
	select {
	case r := <-answer:
		if r.Error != nil {
			a.goose.T.Errorf("%s: %s", method, r.Error)
		}
		return r
	case <-time.After(time.Minute):
		a.goose.T.Errorf("%s got no answer", method)
		return response{}
	}
}

// New opens a session in dir, and returns its id.
func (a *ACP) New(dir string) string {
	return a.call("session/new", `{"cwd":`+goosetest.JSON(dir)+`,"mcpServers":[]}`).Result.SessionID
}

// Send runs one turn.
func (a *ACP) Send(session, prompt string) {
	a.call("session/prompt", fmt.Sprintf(`{"sessionId":%q,"prompt":[{"type":"text","text":%s}]}`, session, goosetest.JSON(prompt)))
}

// Ask runs one turn, and returns its first request.
func (a *ACP) Ask(session, prompt string) Request {
	a.goose.T.Helper()
	return a.goose.During(func() { a.Send(session, prompt) })[0]
}

// Delete deletes a session.
func (a *ACP) Delete(session string) {
	a.call("session/delete", fmt.Sprintf(`{"sessionId":%q}`, session))
}
