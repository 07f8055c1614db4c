package hookshim

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"gander/hookshim/guard"
)

const (
	// HookLimit is when the shim exits, whatever it is doing. The promise is
	// two seconds, and the rest is left for starting the process.
	HookLimit = 1900 * time.Millisecond
	// replyLimit is how long the daemon gets. What remains is for withdraw.
	replyLimit = 1650 * time.Millisecond
)

// Arguments of the shim, besides EnvFlag. It ignores any that it does not know.
const (
	// FailClosedFlag makes it a failure when guard rules cannot be applied.
	FailClosedFlag = "--fail-closed"
	// RulesFlag names a project's committed rules, which are then all that is applied.
	RulesFlag = "--rules="
)

// Main runs the gander-hook program and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	started := time.Now()
	var env Env
	var committed string
	for _, arg := range args {
		if pair, ok := strings.CutPrefix(arg, EnvFlag); ok {
			env = append(env, pair)
		} else if path, ok := strings.CutPrefix(arg, RulesFlag); ok {
			committed = path
		} else if arg == "--help" || arg == "-h" || arg == "--version" {
			_, _ = fmt.Fprintf(stderr, "gander-hook %s is run by goose. `gander install` sets it up.\n", Version)
			return 0
		}
	}
	if env == nil {
		env = ProcessEnv()
	}
	client, noHome := NewClient(env)
	event, err := readEvent(stdin)
	var reason string
	if err == nil && event.Name == PreToolUse {
		reason, err = client.guard(event, committed)
	}
	if reason == "" && err != nil && slices.Contains(args, FailClosedFlag) {
		_, _ = fmt.Fprintln(stderr, "gander-hook:", err)
		return 1
	}
	if reason != "" {
		block(stdout, reason) // at once, whatever the daemon then does
	}
	if noHome == nil && committed == "" && event.Name != "" {
		if advice := client.deliver(event, reason, started); advice != "" && reason == "" {
			block(stdout, advice)
		}
	}
	return 0
}

// guard returns the reason of the first rule that refuses a tool call.
func (c *Client) guard(event Event, committed string) (string, error) {
	file, err := guard.Load(cmp.Or(committed, c.Paths.Guards()))
	if len(file.Rules) == 0 {
		return "", err
	}
	if committed != "" {
		file.Adopt(committed)
	}
	call := guard.Call{Dir: event.WorkingDir, Home: c.Env.Get("HOME")}
	if call.Dir == "" {
		call.Dir, _ = os.Getwd() // with neither, only rules for all projects apply
	}
	switch input := event.ToolInput; event.Tool() {
	case "shell":
		call.Command = input.Command
	case "write", "edit", "text_editor", "write_file", "edit_file":
		if input.Command != "view" {
			call.Path = ExpandHome(input.Path, call.Home)
		}
	}
	rule, err := file.Refusing(call)
	if rule == nil {
		return "", err
	}
	return "[gander] A guard rule refuses this: " + rule.Reason, nil
}

func block(stdout io.Writer, reason string) {
	_ = json.NewEncoder(stdout).Encode(struct { // goose has gone if this fails
		Decision string `json:"decision"`
		Reason   string `json:"reason"`
	}{"block", reason})
}

// deliver tells the daemon of an event, and returns any reason to block.
func (c *Client) deliver(event Event, refusal string, started time.Time) string {
	hook := Hook{Event: event, Refusal: refusal, Goose: GooseFromEnviron(), Started: started.UnixNano(), Cut: len(event.Message) > MaxPrompt}
	hook.Event.Message = event.Message[:min(len(event.Message), MaxPrompt)]
	hook.Event.ToolInput.Command = event.ToolInput.Command[:min(len(event.ToolInput.Command), MaxPrompt)]

	send := HookOp.Call
	if event.Name == SessionEnd || c.Paths.Paused() {
		send = HookOp.Ask // not worth starting a daemon for
	}
	verdict, err := send(c, started.Add(replyLimit), hook)
	if err != nil && (!errors.Is(err, ErrDown) || !c.Paths.Paused()) {
		c.withdraw(started.Add(HookLimit))
	}
	return verdict.Reason
}

// withdraw has gander take its blocks out of goose's files. A dead or frozen
// daemon may have left one there that is not for this goose.
func (c *Client) withdraw(deadline time.Time) {
	program, err := Program("gander")
	if err != nil {
		return
	}
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, append([]string{"withdraw"}, c.Env.Args()...)...)
	cmd.Env = scrubbedEnviron()
	_ = cmd.Run() // there is nothing more to try
}
