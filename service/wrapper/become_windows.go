package wrapper

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
)

// become runs goose as a child, which shares the console and so gets Ctrl-C itself.
func become(goose string, args, environ []string) (int, error) {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command(goose, args...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = environ, os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}
