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

// Main runs the gander-hook program and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	started := time.Now()
	var env Env
	for _, arg := range args {
		if pair, ok := strings.CutPrefix(arg, EnvFlag); ok {
			env = append(env, pair)
		} else if arg == "--help" || arg == "-h" || arg == "--version" {
			_, _ = fmt.Fprintf(stderr, "gander-hook %s is run by goose. `gander install` sets it up.\n", Version)
			return 0
		} // anything else is from a later version's hook command
	}
	if env == nil {
		env = ProcessEnv()
	}
	client, err := NewClient(env)
	if err != nil {
		return 0
	}
	event, err := readEvent(stdin)
	if err != nil || event.Name == "" {
		return 0
	}
	if reason := client.deliver(event, started); reason != "" {
		block(stdout, reason)
	}
	return 0
}

func block(stdout io.Writer, reason string) {
	_ = json.NewEncoder(stdout).Encode(struct { // goose has gone if this fails
		Decision string `json:"decision"`
		Reason   string `json:"reason"`
	}{"block", reason})
}

// deliver tells the daemon of an event, and returns any reason to block.
func (c *Client) deliver(event Event, started time.Time) string {
	hook := Hook{Event: event, Goose: GooseFromEnviron(), Started: started.UnixNano(), Cut: len(event.Message) > MaxPrompt}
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
