//go:build unix

package laptop

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestHugeInputsNeitherStallRecallNorFillMemory(t *testing.T) {
	need.Linux(t)
	h, dir := installed(t)
	h.Store().Add(goosetest.Session{ID: "huge", Dir: dir}, goosetest.User("zebrafinch "+strings.Repeat("x", 1<<20)),
		goosetest.Tool("shell", `{"command":"dump"}`, `{"content":[{"type":"text","text":"wombat `+strings.Repeat("some output ", 50<<20/12)+`"}]}`),
		goosetest.Assistant(strings.Repeat("curl mysql token= -----END PRIVATE KEY----- ", 20000)), goosetest.Assistant("The heron has landed."))
	h.Write(filepath.Join(filepath.Dir(h.StorePath()), "long.jsonl"), `{"role":"user","content":"badger `+strings.Repeat("y ", 20<<20)+`"}`)
	h.Gander("index")
	for word, id := range map[string]string{"zebrafinch": "huge", "wombat": "huge", "heron": "huge", "badger": "long"} {
		expect.Equal(t, h.Search(word), id)
	}
	expect.Holds(t, h.Gander("status"), "shortened")

	expect.Holds(t, h.Open("a", dir).Turn(strings.Repeat(reminder+" ", 10<<20/len(reminder))), hit)
	expect.Holds(t, h.Gander("log"), "only the first 256 KiB")
	expect.Lacks(t, h.Open("b", dir).Turn(strings.Repeat("z", 1<<20)), hit)
	if peak := rig.Memory(t, h.Status().Daemon.PID, "VmHWM"); peak > 150 {
		t.Errorf("the daemon reached %.0f MB", peak)
	}
}

const stranger = 4243

func TestAnotherUserCanNeitherReadNorConnect(t *testing.T) {
	need.Root(t)
	h, dir := installed(t)
	h.Open("a", dir).Turn(reminder)
	h.Must("", "sh", "-c", "chmod 755 .. .local .local/share .local/state")
	paths := h.Client().Paths
	as := func(program string, args ...string) rig.Result {
		cmd := h.Command("", program, args...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: stranger, Gid: stranger}}
		return rig.Finish(cmd)
	}
	expect.Equal(t, as("ls", ".local/share").Status, 0)
	expect.Holds(t, as("ls", paths.Data).Stderr, "denied")
	expect.Holds(t, as("ls", paths.State).Stderr, "denied")
	r := as("gander", "search", "--all", "jwt")
	expect.Equal(t, r.Status, 1)
	expect.Lacks(t, r.Output(), "quokka")
	for _, root := range []string{paths.Data, paths.State} {
		expect.NoError(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is %s", path, info.Mode())
			}
			return err
		}))
	}
}

func TestASocketOfAnotherUserIsNotTrusted(t *testing.T) {
	need.Root(t)
	h := rig.NewNamed(t, strings.Repeat("long", 30)) // so that the socket is in the shared /tmp
	dir := seed(h)
	h.Install().Gander("service", "stop")
	socket := h.Client().Paths.Socket()
	t.Cleanup(func() { _ = os.RemoveAll(filepath.Dir(socket)) })
	expect.NoError(t, os.Mkdir(filepath.Dir(socket), 0o755))
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socket})
	expect.NoError(t, err)
	defer func() { _ = listener.Close() }()
	for i, theirs := range []string{socket, filepath.Dir(socket)} {
		expect.NoError(t, errors.Join(os.Lchown(socket, 0, 0), os.Lchown(theirs, stranger, stranger)))
		expect.Equal(t, h.Open(fmt.Sprint(i), dir).Turn(reminder), "")
		expect.Holds(t, h.Try("", "doctor").Stdout, "not private")
	}
	expect.NoError(t, listener.SetDeadline(time.Now().Add(50*time.Millisecond)))
	if conn, err := listener.Accept(); err == nil {
		_ = conn.Close()
		t.Error("gander connected to it")
	}
}
