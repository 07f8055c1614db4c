package rig

import (
	"os/exec"
	"path/filepath"

	"gander/testdata/support/need"
)

// The npm versions of the gooses that are tested.
const (
	Goose152 = "1.52.0"
	Goose137 = "0.20.2"
)

// Goose is a real goose on the user's PATH, talking to a scripted model.
type Goose struct {
	*Home
	*Model
	Program string
	Loop    Loop
}

// Loop is one of goose's two ways to run a turn.
type Loop bool

// The two.
const (
	OldLoop      Loop = false
	StateMachine Loop = true
)

const machineVariable = "GOOSE_STATE_MACHINE=1"

// Goose fetches a goose into the cache if need be, and gives it to the user.
func (h *Home) Goose(version string) *Goose {
	h.T.Helper()
	need.FullRun(h.T, "real goose")
	program, err := fetch("goose-"+version, "@aaif/goose-binary-"+platform+"@"+version, "bin/goose")
	if err != nil {
		need.Missing(h.T, "goose %s could not be fetched with npm: %v", version, err)
	}
	model := newModel(h.T)
	h.OnPath(filepath.Dir(program))
	h.Env = append(h.Env, "GOOSE_PROVIDER=openai", "GOOSE_MODEL=gpt-4o", "GOOSE_MODE=auto", "OPENAI_API_KEY=none", "OPENAI_HOST="+model.url,
		"GOOSE_DISABLE_KEYRING=1", "GOOSE_TELEMETRY_OFF=1", "GOOSE_DISABLE_SESSION_NAMING=true")
	return &Goose{Home: h, Model: model, Program: program}
}

// Start says how goose is started.
type Start bool

// The two ways.
const (
	Plain   Start = false
	Wrapped Start = true
)

func (s Start) String() string {
	if s == Wrapped {
		return "wrapped"
	}
	return "plain"
}

// Cmd prepares goose to run in dir.
func (g *Goose) Cmd(how Start, dir string, args ...string) *exec.Cmd {
	cmd := g.Command(dir, g.Program, args...)
	if how == Wrapped {
		cmd = g.Command(dir, "gander", append([]string{"goose"}, args...)...)
	}
	if g.Loop == StateMachine {
		cmd.Env = append(cmd.Env, machineVariable)
	}
	return cmd
}

// During returns the requests that the model got while f ran, at least one.
func (g *Goose) During(f func()) []Request {
	g.T.Helper()
	before := len(g.Requests())
	f()
	requests := g.Requests()[before:]
	if len(requests) == 0 {
		g.T.Fatal("the model got no request")
	}
	return requests
}

// Run is `goose run -t prompt`. It returns the model's requests.
func (g *Goose) Run(how Start, dir, prompt string, args ...string) []Request {
	g.T.Helper()
	return g.During(func() {
		if r := Finish(g.Cmd(how, dir, append([]string{"run", "-t", prompt}, args...)...)); r.Status != 0 {
			g.T.Fatalf("goose exited %d:\n%s", r.Status, r.Output())
		}
	})
}

// Ask is Run, for a turn of one request.
func (g *Goose) Ask(how Start, dir, prompt string, args ...string) Request {
	g.T.Helper()
	return g.Run(how, dir, prompt, args...)[0]
}

// Solve runs a session in which the model does the steps and then answers.
func (g *Goose) Solve(dir, prompt string, steps ...Reply) []Request {
	g.T.Helper()
	g.Script(prompt, steps...)
	defer g.Script(prompt)
	return g.Run(Plain, dir, prompt)
}
