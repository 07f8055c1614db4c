package resume

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"gander/recall"
	"gander/recall/project"
)

// commands resume a session whose id follows, by agent.
var commands = map[string][]string{
	"claude-code": {"claude", "--resume"},
	"codex":       {"codex", "resume"},
	"opencode":    {"opencode", "-s"},
	"gemini-cli":  {"gemini", "--resume"},
}

// InOwnAgent runs the agent that held a session, in the session's folder, and returns its exit status.
func InOwnAgent(t recall.Transcript) (status int, err error) {
	agent, id := recall.SplitID(t.ID)
	short, command := recall.ShortID(t.ID), commands[agent]
	program, err := exec.LookPath(command[0])
	switch {
	case t.Deleted || t.Expired:
		return 0, fmt.Errorf("%s no longer has that session: `gander handoff %s` continues it in goose", agent, short)
	case err != nil:
		return 0, fmt.Errorf("%s is not on PATH: install it, or continue in goose with `gander handoff %s`", command[0], short)
	case !project.IsFolder(t.Dir):
		return 0, fmt.Errorf("the session's folder, %s, is gone: make it again, or run `gander handoff %s` where the work is now", t.Dir, short)
	}
	cmd := exec.Command(program, command[1], id)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.Dir, os.Stdin, os.Stdout, os.Stderr
	interrupts := make(chan os.Signal, 1) // which are the agent's to answer
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return max(exit.ExitCode(), 1), nil
	}
	return 0, err
}
