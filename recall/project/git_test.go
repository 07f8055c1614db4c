package project

import (
	"os/exec"
	"slices"
	"testing"

	"gander/testdata/support/expect"
)

func TestTheStubThatOffersToInstallGitIsNeverRun(t *testing.T) {
	const tools = "/Library/Developer/CommandLineTools/usr/bin/git"
	for _, c := range []struct {
		system, onPath string
		others         []string
		want           string
	}{
		{"darwin", "/usr/bin/git", nil, ""},
		{"darwin", "/usr/bin/git", []string{tools}, tools},
		{"darwin", "/nix/bin/git", []string{tools}, "/nix/bin/git"},
		{"linux", "/usr/bin/git", nil, "/usr/bin/git"},
	} {
		expect.Equal(t, findGit(c.system, func(name string) (string, error) {
			if name == "git" {
				return c.onPath, nil
			} else if slices.Contains(c.others, name) {
				return name, nil
			}
			return "", exec.ErrNotFound
		}), c.want)
	}
}
