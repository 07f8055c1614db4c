package rig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gander/testdata/support/expect"
)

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

// Memory reads a figure of a process's status, such as VmRSS, in MB. Linux only.
func Memory(t testing.TB, pid int, field string) (megabytes float64) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), field+":")
	_, unread := fmt.Sscan(rest, &megabytes)
	expect.NoError(t, errors.Join(err, unread))
	return megabytes * 1024 / 1e6
}
