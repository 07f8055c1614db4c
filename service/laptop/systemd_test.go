//go:build unix

package laptop

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

const awkwardBin = `my "programs" 100% $x`

// TestUnderARealSystemd runs this test binary twice as a plain user, each time
// beside a new systemd --user, as two logins would.
func TestUnderARealSystemd(t *testing.T) {
	if login := os.Getenv("GANDER_TEST_LOGIN"); login != "" {
		home := os.Getenv("HOME")
		h := &rig.Home{T: t, Dir: home, Bin: filepath.Join(home, "..", awkwardBin), Env: os.Environ()}
		defer func() { t.Log(h.Read(h.Client().Paths.Log())) }()
		map[string]func(*testing.T, *rig.Home){"first": firstLogin, "second": secondLogin}[login](t, h)
		return
	}
	need.Root(t)
	tool := goosetest.Shared(t, "tools/with-user-systemd")
	h := rig.New(t)
	h.MoveProgramsTo(awkwardBin)
	self, err := os.Executable()
	expect.NoError(t, err)
	h.Must("", "sh", "-c", `chmod 755 .. && install "$0" tests`, self)
	for _, login := range []string{"first", "second"} {
		h.Must("", "bash", tool, h.Dir, "env", "GANDER_TEST_LOGIN="+login, h.Path("tests"), "-test.run=^"+t.Name()+"$")
	}
}

func unitProperty(h *rig.Home, name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(h.Must("", "systemctl", "--user", "show", "--value", "-p", name, "gander")))
	return n
}

func firstLogin(t *testing.T, h *rig.Home) {
	dir := seed(h)
	expect.Holds(t, h.Gander("install"), "systemd service")
	expect.Holds(t, h.Gander("install"), "nothing changed")
	expect.Holds(t, h.Open("a", dir).Turn(reminder), hit)
	underSystemd := func(not int) (pid int) {
		expect.Eventually(t, "systemd's daemon answers", func() bool {
			pid = h.Status().Daemon.PID
			return pid != 0 && pid != not && pid == unitProperty(h, "MainPID")
		})
		return pid
	}
	pid := underSystemd(0)
	for i := range 4 {
		expect.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
		if i%2 == 1 { // a hook races the restart
			expect.Eventually(t, "it is dead", func() bool { return h.Processes()[pid] == "" })
			expect.Holds(t, h.Open(fmt.Sprint("race", i), dir).Turn(reminder), hit)
		}
		pid = underSystemd(pid)
	}
	expect.Eventually(t, "one daemon is left", func() bool { return len(daemons(h)) == 1 })
	if restarts := unitProperty(h, "NRestarts"); restarts > 4 {
		t.Errorf("%d restarts for four kills", restarts)
	}
	h.Gander("service", "stop")
	expect.Holds(t, h.Open("b", dir).Turn(reminder), hit)
	underSystemd(pid)
}

func secondLogin(t *testing.T, h *rig.Home) {
	expect.Eventually(t, "it starts at login", func() bool { return h.Status().Daemon.Running })
	expect.Equal(t, h.Status().Service.Installed, true)
	h.Gander("uninstall")
	expect.Equal(t, len(daemons(h)), 0)
	expect.Lacks(t, h.Must("", "find", "."), "gander", "systemd")
	expect.Lacks(t, h.Must("", "systemctl", "--user", "list-units", "--all"), "gander")
}

func daemons(h *rig.Home) (pids []int) {
	for pid, command := range h.Processes() {
		if strings.Contains(command, "gander daemon") {
			pids = append(pids, pid)
		}
	}
	return pids
}
