package hookshim

import (
	"os"
	"strings"
)

// The goose events that gander hooks.
const (
	SessionStart       = "SessionStart"
	UserPromptSubmit   = "UserPromptSubmit"
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	Stop               = "Stop"
	SessionEnd         = "SessionEnd"
)

const (
	// MaxPrompt is how much of a prompt or command the daemon is sent.
	MaxPrompt = 256 << 10
	// maxEvent bounds stdin. goose sends a prompt twice in one event.
	maxEvent = 64 << 20
)

// MOIMVariable names the file that goose puts beside each prompt.
const MOIMVariable = "GOOSE_MOIM_MESSAGE_FILE"

// UserMOIMVariable is where the wrapper keeps the name of the MOIM file that
// the user had set, so that each prompt carries that file's current text.
const UserMOIMVariable = "GANDER_USER_MOIM_FILE"

// ParentVariable is where the hook's shell names its own parent, which is goose.
const ParentVariable = "GANDER_GOOSE_PID"

// Event is what goose writes to a hook's stdin.
type Event struct {
	Name       string    `json:"event"`
	SessionID  string    `json:"session_id"`
	Message    string    `json:"message,omitempty"`
	ToolName   string    `json:"tool_name,omitempty"`
	ToolInput  ToolInput `json:"tool_input,omitzero"`
	WorkingDir string    `json:"working_dir,omitempty"`
}

// ToolInput is the part of a tool's arguments that gander looks at.
type ToolInput struct {
	Command string `json:"command,omitempty"`
	Path    string `json:"path,omitempty"`
	Async   bool   `json:"async,omitempty"`
	// Code is a script of Code Mode's. Only guard rules look at it.
	Code string `json:"-"`
}

// Tool is the tool's name without its extension's prefix.
func (e Event) Tool() string {
	if i := strings.LastIndex(e.ToolName, "__"); i >= 0 {
		return e.ToolName[i+2:]
	}
	return e.ToolName
}

// Goose describes the process behind a hook.
type Goose struct {
	PID          int    `json:"pid,omitempty"`
	Dir          string `json:"dir,omitempty"`
	MOIMFile     string `json:"moim_file,omitempty"`
	UserMOIMFile string `json:"user_moim_file,omitempty"`
	ContextFiles string `json:"context_files,omitempty"`
	ContextLimit string `json:"context_limit,omitempty"`
	StateMachine bool   `json:"state_machine,omitempty"`
	// Variables is goose's own Env, one variable a line. It may not be the one
	// that gander was installed with.
	Variables string `json:"variables,omitempty"`
}

// Hook is one event, as the daemon gets it.
type Hook struct {
	Event Event `json:"event"`
	Goose Goose `json:"goose"`
	// Cut says that the prompt was longer than MaxPrompt.
	Cut bool `json:"cut,omitempty"`
	// Refusal is the reason of the guard rule that has refused this tool call.
	Refusal string `json:"refusal,omitempty"`
	// Started is when the shim started, in Unix nanoseconds.
	Started int64 `json:"started"`
}

// Verdict is the daemon's answer. An empty reason lets goose go on.
type Verdict struct {
	Reason string `json:"reason,omitempty"`
	// Banner is a line for the person, at a session's start.
	Banner string `json:"banner,omitempty"`
}

// HookOp delivers an event.
const HookOp Op[Hook, Verdict] = "hook"

// GooseFromEnviron describes a goose that has this process's environment.
func GooseFromEnviron() Goose {
	dir, _ := os.Getwd() // the session's row is the better source anyway
	machine := strings.ToLower(os.Getenv("GOOSE_STATE_MACHINE"))
	return Goose{
		PID:          goosePID(),
		Dir:          dir,
		MOIMFile:     os.Getenv(MOIMVariable),
		UserMOIMFile: os.Getenv(UserMOIMVariable),
		ContextFiles: os.Getenv("CONTEXT_FILE_NAMES"),
		ContextLimit: os.Getenv("GOOSE_CONTEXT_LIMIT"),
		StateMachine: machine != "" && machine != "0" && machine != "false",
		Variables:    strings.Join(ProcessEnv(), "\n"),
	}
}
