package setup

import (
	"gander/daemon"
	"gander/daemon/userfile"
	"gander/install"
)

// InstallService installs only the OS service.
func (s Setup) InstallService() (Outcome, error) {
	outcome := OutcomeOf(&install.Plan{})
	err := s.installService(&outcome, false)
	return outcome, err
}

func (s Setup) installService(outcome *Outcome, dryRun bool) error {
	if err := s.Service.Available(); err != nil {
		return err
	}
	before, after := s.Service.Current(), userfile.Content{Text: s.Service.Text(), Exists: true}
	if before == after {
		return nil
	}
	if !dryRun {
		if _, err := daemon.Stop(s.Client); err != nil { // or the service would lose the lock to it
			return err
		}
		if err := s.Service.Install(); err != nil {
			return err
		}
		if err := s.record(); err != nil {
			return err
		}
	}
	outcome.Changes = append(outcome.Changes, install.Preview(s.Service.Location(), s.Service.Manager()+" service", before, after))
	return nil
}

// UninstallService removes only the OS service, and stops the daemon that it ran.
func (s Setup) UninstallService() (Outcome, error) {
	outcome := OutcomeOf(&install.Plan{})
	if !s.Service.Current().Exists {
		return outcome, nil
	}
	if err := s.uninstallService(&outcome); err != nil {
		return outcome, err
	}
	return outcome, s.record()
}

func (s Setup) uninstallService(outcome *Outcome) error {
	before := s.Service.Current()
	if err := s.Service.Uninstall(); err != nil {
		return err
	}
	if before.Exists {
		outcome.Changes = append(outcome.Changes, install.Preview(s.Service.Location(), s.Service.Manager()+" service", before, userfile.Content{}))
	}
	_, err := daemon.Stop(s.Client)
	return err
}
