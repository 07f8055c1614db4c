// Package need skips the tests that cannot run here, and sees that the run says so.
package need

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
)

// Missing skips a test for want of something. A full run under CI has
// everything, so there it fails.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" && !testing.Short() {
		t.Fatalf(format, args...)
	}
	Skip(t, fmt.Sprintf(format, args...))
}

// FullRun skips a test under -short, which leaves out what.
func FullRun(t testing.TB, what string) {
	t.Helper()
	if testing.Short() {
		Skip(t, "-short leaves out "+what)
	}
}

// Program skips a test unless a program is on PATH.
func Program(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Missing(t, "%s is not on PATH", name)
	}
}

// Linux skips a test on other systems.
func Linux(t testing.TB) {
	t.Helper()
	if runtime.GOOS != "linux" {
		Skip(t, "this is not Linux")
	}
}

// Root skips a test that mounts, or acts as another user.
func Root(t testing.TB) {
	t.Helper()
	Linux(t)
	FullRun(t, "the tests that need root")
	if os.Geteuid() != 0 {
		Missing(t, "the tests are not run as root")
	}
}
