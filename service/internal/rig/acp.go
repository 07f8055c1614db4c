package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"time"

	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// ACP is one `goose acp` process, driven as an editor drives it.
type ACP struct {
	goose *Goose
	stdin io.Writer

	mu       sync.Mutex
	waiting  []chan message         // by request id
	deciders map[string]func() bool // by session
}

// message is any that goose sends.
type message struct {
	ID     json.RawMessage
	Method string
	Params struct{ SessionID string }
	Result struct{ SessionID, StopReason string }
	Error  json.RawMessage
}

// ACP starts `goose acp` in dir, until the test ends.
func (g *Goose) ACP(how Start, dir string) *ACP {
	g.T.Helper()
	cmd := g.Cmd(how, dir, "acp", "--with-builtin", "developer")
	cmd.Env = slices.DeleteFunc(cmd.Env, func(variable string) bool { return variable == machineVariable }) // each prompt asks for it
	stdin, err := cmd.StdinPipe()
	expect.NoError(g.T, err)
	stdout, err := cmd.StdoutPipe()
	expect.NoError(g.T, err)
	expect.NoError(g.T, cmd.Start())
	g.T.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	a := &ACP{goose: g, stdin: stdin, deciders: map[string]func() bool{}}
	go a.listen(json.NewDecoder(stdout))
	a.call("initialize", `{"protocolVersion":1,"clientCapabilities":{}}`)
	return a
}

func (a *ACP) listen(lines *json.Decoder) {
	for {
		var m message
		if lines.Decode(&m) != nil {
			return
		}
		a.mu.Lock()
		if id, err := strconv.Atoi(string(m.ID)); err == nil && m.Method == "" {
			a.waiting[id] <- m
		} else if m.Method == "session/request_permission" {
			go a.permit(m.ID, a.deciders[m.Params.SessionID])
		}
		a.mu.Unlock()
	}
}

func (a *ACP) permit(id json.RawMessage, decide func() bool) {
	option := "allow_once"
	if decide != nil && !decide() {
		option = "reject_once"
	}
	a.write(`"id":%s,"result":{"outcome":{"outcome":"selected","optionId":%q}}`, id, option)
}

func (a *ACP) write(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, _ = fmt.Fprintf(a.stdin, `{"jsonrpc":"2.0",`+format+"}\n", args...)
}

func (a *ACP) try(method, params string) message {
	answer := make(chan message, 1)
	a.mu.Lock()
	id := len(a.waiting)
	a.waiting = append(a.waiting, answer)
	a.mu.Unlock()
	a.write(`"id":%d,"method":%q,"params":%s`, id, method, params)
	select {
	case m := <-answer:
		return m
	case <-time.After(time.Minute):
		a.goose.T.Errorf("%s got no answer: %s", method, params)
		return message{}
	}
}

func (a *ACP) call(method, params string) message {
	m := a.try(method, params)
	if m.Error != nil {
		a.goose.T.Errorf("%s: %s", method, m.Error)
	}
	return m
}

// New opens a session in dir, and returns its id.
func (a *ACP) New(dir string) string {
	return a.call("session/new", `{"cwd":`+goosetest.JSON(dir)+`,"mcpServers":[]}`).Result.SessionID
}

// Send runs one turn.
func (a *ACP) Send(session, prompt string) { a.call("session/prompt", a.prompt(session, prompt)) }

// Try runs a turn that may fail, and returns why it stopped, such as "cancelled".
func (a *ACP) Try(session, prompt string) string {
	return a.try("session/prompt", a.prompt(session, prompt)).Result.StopReason
}

// prompt asks for the state machine as Desktop does.
func (a *ACP) prompt(session, text string) string {
	return fmt.Sprintf(`{"sessionId":%q,"prompt":[{"type":"text","text":%s}],"_meta":{"goose":{"unrolledAgentLoop":%t}}}`, session, goosetest.JSON(text), a.goose.Loop)
}

// Decide makes a session ask before each tool. decide is the person, and says
// whether the tool may run. Without it goose's own mode holds.
func (a *ACP) Decide(session string, decide func() bool) {
	mode := "approve"
	if decide == nil {
		mode = "auto"
	}
	a.mu.Lock()
	a.deciders[session] = decide
	a.mu.Unlock()
	a.call("session/set_mode", fmt.Sprintf(`{"sessionId":%q,"modeId":%q}`, session, mode))
}

// Cancel interrupts a session's turn. That still ends only once the model replies.
func (a *ACP) Cancel(session string) {
	a.write(`"method":"session/cancel","params":{"sessionId":%q}`, session)
	a.call("session/list", "{}") // by whose answer goose has read it
}

// Switch gives a session another folder, as Desktop's folder switcher does.
func (a *ACP) Switch(session, dir string) {
	a.call("_goose/unstable/session/working-dir/update", fmt.Sprintf(`{"sessionId":%q,"workingDir":%s}`, session, goosetest.JSON(dir)))
}

// Load opens a session again, in a folder.
func (a *ACP) Load(session, dir string) {
	a.call("session/load", fmt.Sprintf(`{"sessionId":%q,"cwd":%s,"mcpServers":[]}`, session, goosetest.JSON(dir)))
}

// Close closes a session, and leaves it in the store.
func (a *ACP) Close(session string) {
	a.call("session/close", fmt.Sprintf(`{"sessionId":%q}`, session))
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

// Archive puts a session away, as Desktop does.
func (a *ACP) Archive(session string) {
	a.call("_goose/unstable/session/archive", fmt.Sprintf(`{"sessionId":%q}`, session))
}
