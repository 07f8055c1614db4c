package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// shAdvice says how to get the sh through which goose runs every hook, or is "" if it has one.
func shAdvice() string {
	if _, err := exec.LookPath("sh"); err == nil {
		return ""
	} else if runtime.GOOS != "windows" {
		return "put one on PATH"
	}
	git, _ := exec.LookPath("git") // its folder may not be on PATH either
	if dir := gitsShell(git, os.Getenv); dir != "" {
		return "add " + dir + " to your PATH, and start goose again"
	}
	return "install Git for Windows, and add its bin folder to your PATH"
}

// gitsShell finds the folder of Git for Windows that has sh.exe. That is bin: usr\bin has one
// too, but would hide Windows's own find and sort.
func gitsShell(git string, getenv func(string) string) string {
	var roots []string
	if git != "" { // in cmd, or in mingw64\bin
		above := filepath.Dir(filepath.Dir(git))
		roots = append(roots, above, filepath.Dir(above))
	}
	for _, usual := range [][2]string{
		{"ProgramFiles", "Git"}, {"ProgramFiles(x86)", "Git"}, {"LOCALAPPDATA", "Programs/Git"}, {"USERPROFILE", "scoop/apps/git/current"},
	} {
		if under := getenv(usual[0]); under != "" {
			roots = append(roots, filepath.Join(under, usual[1]))
		}
	}
	for _, root := range roots {
		if _, err := os.Stat(filepath.Join(root, "bin", "sh.exe")); err == nil {
			return filepath.Join(root, "bin")
		}
	}
	return ""
}
