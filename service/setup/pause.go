package setup

import (
	"errors"
	"os"
	"time"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/daemon/process"
)

// Pause switches recall off in a project, or with "" everywhere, and takes the
// blocks out that it had been given.
func (s Setup) Pause(project string) error {
	paths := s.Client.Paths
	if err := process.MakePrivate(paths.PauseDir()); err != nil {
		return err
	}
	if err := os.WriteFile(paths.PauseFile(project), []byte(project), 0o600); err != nil {
		return err
	}
	if _, err := daemon.ClearOp.Ask(s.Client, time.Now().Add(probeLimit), project); err != nil {
		return delivery.NewFiles(s.Client.Env, paths).Withdraw()
	}
	return nil
}

// Unpause switches recall on in a project, or with "" in all.
func (s Setup) Unpause(project string) error {
	paths := s.Client.Paths
	switch {
	case project == "":
		return os.RemoveAll(paths.PauseDir())
	case paths.Paused():
		return errors.New("everything is paused: run `gander unpause`, then pause other projects with --project")
	}
	return os.RemoveAll(paths.PauseFile(project))
}
