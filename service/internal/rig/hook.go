package rig

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"

	"gander/hookshim"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// ReadHooks reads the installed hooks, as goose does when it starts.
func (h *Home) ReadHooks() {
	var file struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	expect.NoError(h.T, json.Unmarshal([]byte(h.Read(filepath.Join(h.Layout().Plugins, "gander", "hooks", "hooks.json"))), &file))
	h.hooks = map[string]string{}
	for event, rules := range file.Hooks {
		h.hooks[event] = rules[0].Hooks[0].Command
	}
}

// HookCommand prepares the installed hook for an event, as goose runs it.
func (h *Home) HookCommand(dir string, event hookshim.Event, env ...string) *exec.Cmd {
	if h.hooks == nil {
		h.ReadHooks()
	}
	input, _ := json.Marshal(event) // it is all strings
	cmd := h.Command(dir, "sh", "-c", h.hooks[event.Name])
	cmd.Stdin, cmd.Env = bytes.NewReader(input), append(cmd.Env, env...)
	return cmd
}

// Session stands in for a goose where a test needs no model: it has a row in
// the store, and fires the installed hooks.
type Session struct {
	*Home
	ID, Dir string
	// Vars are added to the hooks' environment.
	Vars []string
}

// Open starts a session in dir.
func (h *Home) Open(id, dir string, vars ...string) *Session {
	h.Store().Add(goosetest.Session{ID: id, Dir: dir})
	return &Session{h, id, dir, vars}
}

// Send fires a hook, requires that it exits 0 with nothing on stderr, and
// returns its stdout.
func (s *Session) Send(event hookshim.Event) string {
	s.T.Helper()
	event.SessionID = s.ID
	r := Finish(s.HookCommand(s.Dir, event, s.Vars...))
	if r.Status != 0 || underWine.ReplaceAllString(r.Stderr, "") != "" {
		s.T.Errorf("the %s hook exited %d: %s", event.Name, r.Status, r.Stderr)
	}
	return r.Stdout
}

// underWine is what sh says there as it starts.
var underWine = regexp.MustCompile(`\ACygwin WARNING:\s+Couldn't compute FAST_CWD(?s:.*?)problems\.html\s*`)

// Fire fires a hook that must print nothing.
func (s *Session) Fire(event string) {
	s.T.Helper()
	expect.Equal(s.T, s.Send(hookshim.Event{Name: event}), "")
}

// Start fires the hook of a session's start, which must print nothing but a banner.
func (s *Session) Start() {
	s.T.Helper()
	if printed := s.Send(hookshim.Event{Name: hookshim.SessionStart}); !onlyBanner.MatchString(printed) {
		s.T.Errorf("the hook printed %q", printed)
	}
}

var onlyBanner = regexp.MustCompile(`\A(?:\{"banner":"gander: [^"]+"\}\n)?\z`)

// Prompt fires the prompt hook, and returns AGENTS.md as goose would then read it.
func (s *Session) Prompt(text string) string {
	s.T.Helper()
	expect.Equal(s.T, s.Send(hookshim.Event{Name: hookshim.UserPromptSubmit, Message: text}), "")
	return s.Agents()
}

// Turn is Prompt, and then Stop.
func (s *Session) Turn(text string) string {
	s.T.Helper()
	defer s.Fire(hookshim.Stop)
	return s.Prompt(text)
}
