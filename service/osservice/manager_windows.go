package osservice

import (
	"errors"
	"fmt"
	"os/exec"
	"os/user"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"gander/daemon/userfile"
	"gander/hookshim"
)

// A Windows service would need an administrator and run with another profile.
const runKey = `Software\Microsoft\Windows\CurrentVersion\Run`

// Manager names the service manager.
func (s Service) Manager() string { return "logon entry" }

// Location is where the definition is kept.
func (s Service) Location() string { return `HKCU\` + runKey + `\` + s.Name }

// Folders are those that installing may create.
func (s Service) Folders() []string { return nil }

// Text is the definition as it should be.
func (s Service) Text() string { return s.Logon(s.paths.Installed()) }

// Current is the definition as it is.
func (s Service) Current() userfile.Content {
	key, err := registry.OpenKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE)
	if err != nil || s.Available() != nil {
		return userfile.Content{}
	}
	defer func() { _ = key.Close() }()
	text, _, err := key.GetStringValue(s.Name)
	return userfile.Content{Text: text, Exists: err == nil}
}

// Available returns ErrNoManager under another home than this user's own.
func (s Service) Available() error {
	if u, err := user.Current(); err != nil || !hookshim.SameFile(u.HomeDir, s.home) {
		return fmt.Errorf("%w: USERPROFILE is not this user's profile", ErrNoManager)
	}
	return nil
}

// StartCommand starts the installed service without waiting for it.
func (s Service) StartCommand() []string {
	return []string{s.Program, "service", "supervise", s.paths.Installed()}
}

// Install writes the logon entry. The next call to the daemon starts it.
func (s Service) Install() error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetStringValue(s.Name, s.Text()), key.Close())
}

// Uninstall removes the logon entry.
func (s Service) Uninstall() error {
	if !s.Current().Exists {
		return nil
	}
	key, err := registry.OpenKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.DeleteValue(s.Name), key.Close())
}

// leaveConsole closes the window that Windows opens for a logon entry, and has a child open none.
func leaveConsole(child *exec.Cmd) {
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("FreeConsole").Call() // there may be none
	child.Stderr, child.SysProcAttr = nil, &windows.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
