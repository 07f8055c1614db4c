//go:build unix

package laptop

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"gander/daemon"
	"gander/daemon/process"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/need"
)

func TestADaemonThatIsSlowToStartIsStartedOnce(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h := rig.New(t)
	h.MoveProgramsTo("bin")
	slow, quick := filepath.Join(h.Bin, "gander"), filepath.Join(h.Bin, "quick")
	expect.NoError(t, os.Rename(slow, quick))
	h.Write(slow, fmt.Sprintf("#!/bin/sh\necho started >>'%s'\nsleep 2\nexec '%s' \"$@\"\n", h.Path("starts"), quick))
	expect.NoError(t, os.Chmod(slow, 0o700))
	h.Must("", quick, "service", "start")
	expect.Equal(t, h.Read("starts"), "started\n")
}

func TestTheSupervisorRestartsAKilledDaemonOnlyWhileGanderIsInstalled(t *testing.T) {
	need.FullRun(t, "the slow fault tests")
	h := rig.New(t).Install()
	h.Gander("service", "stop")
	paths := h.Client().Paths
	supervisor := h.Command("", filepath.Join(h.Bin, "gander"), "service", "supervise", paths.Installed())
	expect.NoError(t, supervisor.Start())
	go func() { _ = supervisor.Wait() }()
	t.Cleanup(func() { _ = supervisor.Process.Kill() })
	pid := 0
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		last := pid
		expect.Eventually(t, "a new daemon runs", func() bool { pid = h.Status().Daemon.PID; return pid != 0 && pid != last })
		expect.NoError(t, syscall.Kill(pid, signal))
	}
	h.Gander("uninstall")
	expect.Eventually(t, "the supervisor has gone", func() bool { return !process.Alive(supervisor.Process.Pid) })
	expect.Equal(t, daemon.Locked(paths), false)
}
