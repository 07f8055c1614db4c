package install

import (
	"os"
	"path/filepath"
	"testing"

	"gander/testdata/support/expect"
)

func TestGitForWindowsIsFoundWhereverItsInstallersPutIt(t *testing.T) {
	for _, c := range []struct{ root, git, variable string }{
		{"Tools/Git", "Tools/Git/cmd/git.exe", ""}, {"Tools/Git", "Tools/Git/mingw64/bin/git.exe", ""},
		{"Git", "", "ProgramFiles"}, {"Programs/Git", "", "LOCALAPPDATA"}, {"scoop/apps/git/current", "scoop/shims/git.exe", "USERPROFILE"},
	} {
		disk := t.TempDir()
		getenv := func(name string) string { return map[string]string{c.variable: disk}[name] }
		if c.git != "" {
			c.git = filepath.Join(disk, c.git)
		}
		expect.Equal(t, gitsShell(c.git, getenv), "")
		bin := filepath.Join(disk, c.root, "bin")
		expect.NoError(t, os.MkdirAll(bin, 0o700))
		expect.NoError(t, os.WriteFile(filepath.Join(bin, "sh.exe"), nil, 0o600))
		expect.Equal(t, gitsShell(c.git, getenv), bin)
	}
}
