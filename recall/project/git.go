package project

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
)

var errNoGit = errors.New("git is not installed")

// Git is a git command that puts nothing on the screen: no console window on Windows, and no
// offer to install the developer tools on macOS. Without git, running it fails.
func Git(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, findGit(runtime.GOOS, exec.LookPath), args...)
	if hideWindow(cmd); cmd.Path == "" {
		cmd.Err = errNoGit
	}
	return cmd
}

// findGit passes over macOS's /usr/bin/git, which is only a stub that looks for one of the others.
// A service's PATH has none of those.
func findGit(system string, lookPath func(string) (string, error)) string {
	const stub = "/usr/bin/git"
	places := []string{"git"}
	if system == "darwin" {
		places = append(places, "/opt/homebrew/bin/git", "/usr/local/bin/git", "/opt/local/bin/git", "/var/db/xcode_select_link/usr/bin/git",
			"/Library/Developer/CommandLineTools/usr/bin/git", "/Applications/Xcode.app/Contents/Developer/usr/bin/git")
	}
	for _, place := range places {
		if path, err := lookPath(place); err == nil && (system != "darwin" || path != stub && Real(path) != stub) {
			return path
		}
	}
	return ""
}
