//go:build unix

package osservice

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kardianos/service"

	"gander/daemon/userfile"
	"gander/hookshim"
)

const launchd = runtime.GOOS == "darwin"

// Manager names the service manager.
func (s Service) Manager() string {
	if launchd {
		return "launchd"
	}
	return "systemd"
}

// Location is where the definition is kept.
func (s Service) Location() string {
	if launchd {
		return filepath.Join(s.home, "Library", "LaunchAgents", s.Name+".plist")
	}
	return filepath.Join(s.home, ".config", "systemd", "user", s.Name+".service")
}

// Folders are those that installing may create.
func (s Service) Folders() []string {
	return []string{filepath.Join(filepath.Dir(s.Location()), "default.target.wants")}
}

// Text is the definition as it should be.
func (s Service) Text() string {
	if launchd {
		return s.Launchd()
	}
	return s.Systemd()
}

// Current is the definition as it is.
func (s Service) Current() userfile.Content {
	content, _ := userfile.Read(s.Location()) // one that cannot be read is as good as none
	return content
}

// Available returns ErrNoManager unless a manager runs for this very home.
// Under another HOME, the library would change the real user's services.
func (s Service) Available() error {
	if launchd {
		if u, err := user.Current(); err != nil || !hookshim.SameFile(u.HomeDir, s.home) {
			return fmt.Errorf("%w: HOME is not this user's home", ErrNoManager)
		}
		return nil
	}
	out, err := exec.Command("systemctl", "--user", "show", "--property=UnitPath", "--value").Output()
	if err != nil {
		return fmt.Errorf("%w: systemd --user is not running", ErrNoManager)
	}
	// The list is quoted as for a shell, so compare only what no quoting changes.
	plain := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r == '/' || r == '.' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
				return r
			}
			return -1
		}, text)
	}
	if !strings.Contains(plain(string(out)), plain(filepath.Dir(s.Location()))) {
		return fmt.Errorf("%w: systemd --user does not read %s", ErrNoManager, filepath.Dir(s.Location()))
	}
	return nil
}

// StartCommand starts the installed service without waiting for it.
func (s Service) StartCommand() []string {
	if launchd {
		return []string{"/bin/launchctl", "kickstart", fmt.Sprintf("gui/%d/%s", os.Getuid(), s.Name)}
	}
	systemctl, _ := exec.LookPath("systemctl") // Available has run it
	return []string{systemctl, "--user", "--no-block", "start", s.Name + ".service"}
}

func (s Service) managed() (service.Service, error) {
	return service.New(nil, &service.Config{
		Name: s.Name, Executable: s.Program, Arguments: slices.Clone(s.Args),
		Option: service.KeyValue{"UserService": true, "SystemdScript": s.Systemd(), "LaunchdConfig": s.Launchd()},
	})
}

// Install registers the service, in place of any earlier one, and starts it.
func (s Service) Install() error {
	managed, err := s.managed()
	if err == nil {
		err = s.Uninstall()
	}
	if err == nil {
		err = managed.Install()
	}
	if err == nil {
		err = managed.Start()
	}
	if err != nil {
		_ = s.Uninstall() // a failed install leaves its file, which fails the next
	}
	return err
}

// Uninstall stops the service and removes it, with or without a manager.
func (s Service) Uninstall() error {
	if !s.Current().Exists {
		return nil
	}
	if managed, err := s.managed(); err == nil && s.Available() == nil {
		_ = managed.Stop() // it may not be running; the files are checked below
		_ = managed.Uninstall()
	}
	for _, path := range []string{filepath.Join(s.Folders()[0], s.Name+".service"), s.Location()} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func leaveConsole(*exec.Cmd) {}
