// Package demo runs the real daemon and shim on a small invented history, in a
// temporary home, and reports what goose would be told.
package demo

import (
	"bytes"
	_ "embed" // the history
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/hookshim"
	"gander/recall/project"
)

//go:embed history.json
var historyJSON []byte

type session struct {
	Project, Title string
	DaysAgo        int
	Steps          []step
}

type step struct {
	User, Assistant, Command, Edit, Before, Output string
	Failed                                         bool
}

// Scene is one prompt, and what came of it.
type Scene struct {
	Project string `json:"project"`
	Prompt  string `json:"prompt"`
	// Brief and Hits are what the two files held when goose would have read them.
	Brief   string `json:"brief"`
	Hits    string `json:"hits"`
	Silence string `json:"silence,omitempty"`
}

// Run plays the scenes, and leaves nothing behind.
func Run() ([]Scene, error) {
	return run(func(*hookshim.Client, string) error { return nil })
}

// Keep plays the scenes, and keeps their home and its daemon until use returns. dir is the first scene's project.
func Keep(use func(client *hookshim.Client, dir string) error) error {
	_, err := run(use)
	return err
}

func run(then func(client *hookshim.Client, dir string) error) (scenes []Scene, err error) {
	hook, err := hookshim.Program("gander-hook")
	if err != nil {
		return nil, fmt.Errorf("%w; `go build -o bin/ ./...` builds both", err)
	}
	home, err := os.MkdirTemp("", "gander-demo")
	if err != nil {
		return nil, err
	}
	home = project.Real(home)
	client, _ := hookshim.NewClient(hookshim.Env{"HOME=" + home, "GOOSE_PATH_ROOT=" + home}) // it has a home
	defer func() {
		_, stopErr := daemon.Stop(client)
		err = errors.Join(err, stopErr, os.RemoveAll(home))
	}()
	if err := writeHistory(home); err != nil {
		return nil, err
	}
	if _, err := daemon.IndexOp.Call(client, time.Time{}, daemon.Index{}); err != nil {
		return nil, err
	}
	scenes = []Scene{
		{Project: "shop", Prompt: "how did we fix the jwt refresh bug?"},
		{Project: "shop", Prompt: "postgres says connection refused when I run the integration tests"},
		{Project: "shop", Prompt: "add a dark theme to the settings page"},
		{Project: "blog", Prompt: "how did we fix the jwt refresh bug?"},
		{Project: "shop", Prompt: "install the zod package and validate the signup form"},
		{Project: "blog", Prompt: "what did we do in the last few days?"},
	}
	for i := range scenes {
		if err := scenes[i].play(client, hook, fmt.Sprint("demo_", i)); err != nil {
			return nil, err
		}
	}
	return scenes, then(client, filepath.Join(home, scenes[0].Project))
}

func (s *Scene) play(client *hookshim.Client, hook, id string) error {
	home, files := client.Env.Get("HOME"), delivery.NewFiles(client.Env, client.Paths)
	moim := files.PrivatePath(os.Getpid())
	fire := func(event string) error {
		input, err := json.Marshal(hookshim.Event{Name: event, SessionID: id, Message: s.Prompt})
		cmd := exec.Command(hook, client.Env.Args()...)
		cmd.Dir, cmd.Stdin, cmd.Env = filepath.Join(home, s.Project), bytes.NewReader(input), []string{hookshim.MOIMVariable + "=" + moim}
		return errors.Join(err, cmd.Run())
	}
	read := func(path string) string {
		data, _ := os.ReadFile(path) // there is none when gander is silent
		return strings.ReplaceAll(string(data), home, "~")
	}
	if err := fire(hookshim.UserPromptSubmit); err != nil {
		return err
	}
	s.Brief, s.Hits = read(files.Layout.Agents()), read(moim)
	log, err := daemon.LogOp.Call(client, time.Time{}, 1)
	if len(log) > 0 {
		s.Silence = log[0].Silence
	}
	return errors.Join(err, fire(hookshim.SessionEnd))
}

// writeHistory writes the sessions as goose's legacy files.
func writeHistory(home string) error {
	var sessions []session
	dir := filepath.Join(home, "data", "sessions")
	err := errors.Join(json.Unmarshal(historyJSON, &sessions), os.MkdirAll(dir, 0o700))
	for _, s := range sessions {
		at, folder := time.Now().AddDate(0, 0, -s.DaysAgo), filepath.Join(home, s.Project)
		text := fmt.Sprintf(`{"working_dir":%s,"description":%s}`+"\n", quote(folder), quote(s.Title))
		for _, step := range s.Steps {
			text += step.lines(at)
		}
		err = errors.Join(err, os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(dir, at.Format("20060102")+"_1.jsonl"), []byte(text), 0o600))
	}
	return err
}

func (s step) lines(at time.Time) string {
	line := func(role, block string) string {
		return fmt.Sprintf(`{"role":%q,"created":%d,"content":[%s]}`+"\n", role, at.Unix(), block)
	}
	call := `"shell","arguments":{"command":` + quote(s.Command) + `}`
	switch {
	case s.User != "":
		return line("user", `{"type":"text","text":`+quote(s.User)+`}`)
	case s.Assistant != "":
		return line("assistant", `{"type":"text","text":`+quote(s.Assistant)+`}`)
	case s.Edit != "":
		call = `"edit","arguments":{"path":` + quote(s.Edit) + `,"before":` + quote(s.Before) + `,"after":` + quote(s.Output) + `}`
	}
	return line("assistant", `{"type":"toolRequest","id":"1","toolCall":{"value":{"name":`+call+`}}}`) +
		line("user", fmt.Sprintf(`{"type":"toolResponse","id":"1","toolResult":{"value":{"content":[{"text":%s}],"isError":%t}}}`, quote(s.Output), s.Failed))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // any string can be encoded
	return string(quoted)
}
