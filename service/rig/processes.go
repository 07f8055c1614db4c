package rig

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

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
