package hookshim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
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

// options are the shim's arguments.
type options struct {
	env                     Env
	committed               string
	failClosed, help, wired bool
}

func parseOptions(args []string) (o options) {
	for _, arg := range args {
		if pair, ok := strings.CutPrefix(arg, EnvFlag); ok {
			o.env = append(o.env, pair)
		} else if path, ok := strings.CutPrefix(arg, RulesFlag); ok {
			o.committed = path
		}
		o.failClosed = o.failClosed || arg == FailClosedFlag
		o.help = o.help || arg == "--help" || arg == "-h" || arg == "--version"
	}
	if o.wired = o.env != nil; !o.wired {
		o.env = ProcessEnv()
	}
	return o
}

// Main runs the gander-hook program and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	started, o := time.Now(), parseOptions(args)
	defer func() { // a panic would exit 2, which to goose is a refusal
		if bug := recover(); bug != nil && o.failClosed {
			_, _ = fmt.Fprintln(stderr, "gander-hook:", bug)
			status = 1
		}
	}()
	if o.help {
		_, _ = fmt.Fprintf(stderr, "gander-hook %s is run by goose. `gander install` sets it up.\n", Version)
		return 0
	}
	client, pathsErr := NewClient(o.env)
	client.Wired = o.wired
	event, err := readEvent(stdin)
	var reason string
	if err == nil && event.Name == PreToolUse {
		reason, err = refusal(event, client.Paths.Guards(), o)
	}
	if reason == "" && err != nil && o.failClosed {
		_, _ = fmt.Fprintln(stderr, "gander-hook:", err)
		return 1
	}
	if reason != "" {
		block(stdout, reason) // at once, whatever the daemon then does
	}
	if pathsErr == nil && o.committed == "" && event.Name != "" {
		if verdict := client.deliver(event, reason, started); verdict.Reason != "" && reason == "" {
			block(stdout, verdict.Reason)
		} else if verdict.Banner != "" {
			_ = json.NewEncoder(stdout).Encode(verdict) // goose has gone if this fails
		}
	}
	return 0
}

func block(stdout io.Writer, reason string) {
	_ = json.NewEncoder(stdout).Encode(struct { // goose has gone if this fails
		Decision string `json:"decision"`
		Reason   string `json:"reason"`
	}{"block", reason})
}

// deliver tells the daemon of an event, and returns its verdict.
func (c *Client) deliver(event Event, refused string, started time.Time) Verdict {
	hook := Hook{Event: event, Refusal: refused, Goose: GooseFromEnviron(), Started: started.UnixNano(), Cut: len(event.Message) > MaxPrompt}
	hook.Event.Message = event.Message[:min(len(event.Message), MaxPrompt)]
	hook.Event.ToolInput.Command = event.ToolInput.Command[:min(len(event.ToolInput.Command), MaxPrompt)]

	back := c.backOff(event.Name, started)
	send := HookOp.Call
	if event.Name == SessionEnd || back.hurried || c.Paths.Paused() {
		send = HookOp.Ask // not worth starting a daemon for
	}
	verdict, err := send(c, back.deadline, hook)
	back.note(err)
	if err != nil && !back.hurried && !c.Uninstalled() && (!errors.Is(err, ErrDown) || !c.Paths.Paused()) {
		c.withdraw(started.Add(HookLimit))
	}
	return verdict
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
	hideWindow(cmd)
	_ = cmd.Run() // there is nothing more to try
}
