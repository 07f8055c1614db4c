package rig

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gander/recall/expect"
)

// Tree describes everything under dir: names, modes, links and contents.
func Tree(t testing.TB, dir string) string {
	t.Helper()
	var tree strings.Builder
	expect.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		text, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			data, _ := os.ReadFile(path)
			text = string(data)
		}
		fmt.Fprintf(&tree, "%s %s %s\n", strings.TrimPrefix(path, dir), info.Mode(), text)
		return nil
	}))
	return tree.String()
}

// NeedLinux skips a test that looks in /proc or uses namespaces.
func NeedLinux(t testing.TB) {
	if runtime.GOOS != "linux" {
		t.Skip("this test needs Linux")
	}
}

// Processes lists the command lines that name the home, by process id. Linux only.
func (h *Home) Processes() map[int]string {
	found := map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		var pid int
		if _, err := fmt.Sscanf(path, "/proc/%d/", &pid); err == nil && strings.Contains(h.Read(path), h.Dir) {
			found[pid] = strings.ReplaceAll(h.Read(path), "\x00", " ")
		}
	}
	return found
}
