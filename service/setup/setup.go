// Package setup puts together the wiring into goose, the OS service and the
// daemon: installing them, removing them, and finding what is wrong with them.
package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"gander/daemon"
	"gander/daemon/gooseconf"
	"gander/daemon/process"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/install"
	"gander/recall/store"
	"gander/service/osservice"
)

// probeLimit is how long a daemon gets to show that it is not frozen.
const probeLimit = 3 * time.Second

// Setup is gander for one goose root.
type Setup struct {
	Client  *hookshim.Client
	Wiring  install.Wiring
	Service osservice.Service
	hookErr error
}

// New finds the two programs, under names that an upgrade will keep.
func New(client *hookshim.Client) Setup {
	self, _ := os.Executable() // Hook's error covers it
	hook, hookErr := hookshim.Program("gander-hook")
	wiring := install.Wiring{Env: client.Env, Paths: client.Paths, Layout: gooseconf.Locate(client.Env), Program: stable(self), Hook: stable(hook)}
	return Setup{client, wiring, osservice.New(client.Env, client.Paths, wiring.Program), hookErr}
}

// stable prefers the link through which a program is started to the versioned
// folder that a package manager keeps it in.
func stable(program string) string {
	started, _ := exec.LookPath(os.Args[0])
	onPath, _ := exec.LookPath(filepath.Base(program))
	for _, candidate := range []string{onPath, filepath.Join(filepath.Dir(started), filepath.Base(program))} {
		if abs, err := filepath.Abs(candidate); err == nil && candidate != "" && hookshim.SameFile(abs, program) {
			return abs
		}
	}
	return program
}

// Outcome is what was changed, or in a dry run would be.
type Outcome struct {
	Changes []install.Change `json:"changes"`
	Notes   []string         `json:"notes"`
}

// OutcomeOf describes a plan.
func OutcomeOf(plan *install.Plan) Outcome {
	return Outcome{append([]install.Change{}, plan.Changes...), append([]string{}, plan.Notes...)}
}

// Install wires goose and, if asked and able, installs the OS service.
func (s Setup) Install(withService, dryRun bool) (Outcome, error) {
	if s.hookErr != nil {
		return Outcome{}, fmt.Errorf("%w; `go build -o bin/ ./...` builds both", s.hookErr)
	}
	if err := daemon.CheckStore(s.Client.Paths); err != nil {
		return Outcome{}, err
	}
	plan, err := s.Wiring.Install(s.Service.Folders()...)
	if err != nil {
		return Outcome{}, err
	}
	outcome := OutcomeOf(plan)
	if !dryRun {
		if err := process.MakePrivate(s.Client.Paths.Data); err != nil {
			return outcome, err
		}
		if err := plan.Apply(); err != nil {
			return outcome, err
		}
	}
	// A service that is already there must not be left with old paths.
	if withService || s.Service.Current().Exists {
		if err := s.installService(&outcome, dryRun); err != nil {
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("No service was installed (%v). The hook starts the daemon when goose needs it.", err))
		}
	}
	if dryRun {
		return outcome, nil
	}
	return outcome, errors.Join(s.record(), s.retireOutdated())
}

// record tells hooks and commands how to start the daemon.
func (s Setup) record() error {
	installation := hookshim.Installation{Env: s.Client.Env, Program: s.Wiring.Program}
	if s.Service.Current().Exists {
		installation.Start = s.Service.StartCommand()
	}
	data, err := json.Marshal(installation)
	if err != nil {
		return err
	}
	return userfile.Edit(s.Client.Paths.Installed(), func(userfile.Content) (userfile.Content, error) {
		return userfile.Content{Text: string(data), Exists: true}, nil
	})
}

// retireOutdated stops a daemon that is frozen, of another build, or on other paths.
func (s Setup) retireOutdated() error {
	running, err := daemon.PingOp.Ask(s.Client, time.Now().Add(probeLimit), daemon.None{})
	if errors.Is(err, hookshim.ErrDown) || err == nil && running.Program == daemon.ProgramStamp() && slices.Equal(running.Env, s.Client.Env) {
		return nil
	}
	_, err = daemon.Stop(s.Client)
	return err
}

// Uninstall is the inverse of Install. The hooks and their record go first, so that
// none starts the daemon again, even in a goose that is still open.
func (s Setup) Uninstall(purge bool) (Outcome, error) {
	plan, err := s.Wiring.Uninstall(purge)
	if err != nil {
		return Outcome{}, err
	}
	outcome := OutcomeOf(plan)
	if err := plan.Apply(); err != nil {
		return outcome, err
	}
	if err := os.RemoveAll(s.Client.Paths.Installed()); err != nil {
		return outcome, err
	}
	if err := s.uninstallService(&outcome); err != nil {
		return outcome, err
	}
	stored := store.HasUserData(s.Client.Paths.Data)
	kept, err := s.Wiring.RemoveOwnFiles(purge)
	plan.Tidy()
	if stored && purge && err == nil {
		outcome.Changes = append(outcome.Changes, install.Preview(s.Client.Paths.Data, "the index, notes and forget list", userfile.Content{Exists: true}, userfile.Content{}))
	}
	if kept {
		outcome.Notes = append(outcome.Notes, "Your notes and forget list, the sessions that goose has deleted or another agent has let expire, and where projects have moved stay in "+s.Client.Paths.Data+". `gander uninstall --purge` removes them.")
	}
	return outcome, err
}
