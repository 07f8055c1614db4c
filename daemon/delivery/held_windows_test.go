package delivery

import (
	"os"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"gander/testdata/support/expect"
)

// hold opens a file as another program would, and returns how to close it.
func hold(t *testing.T, path string, shared uint32) (release func()) {
	name, err := windows.UTF16PtrFromString(path)
	expect.NoError(t, err)
	file, err := windows.CreateFile(name, windows.GENERIC_READ, shared, nil, windows.OPEN_EXISTING, 0, 0)
	expect.NoError(t, err)
	return func() { expect.NoError(t, windows.CloseHandle(file)) }
}

func TestABlockLeavesAFileThatAnotherProgramHasOpen(t *testing.T) {
	const own = "Be brief.\r\n"
	b, g := newTable(t), oldLoop("a")
	path := b.files.Layout.Agents()
	expect.NoError(t, os.WriteFile(path, []byte(own), 0o600))
	text := func() string {
		data, err := os.ReadFile(path)
		expect.NoError(t, err)
		return string(data)
	}

	time.AfterFunc(50*time.Millisecond, hold(t, path, 0)) // a scanner's glance
	expect.NoError(t, b.prompt(g))
	expect.Holds(t, text(), "of a")
	release := hold(t, path, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE) // an editor
	b.EndTurn(g.Session)
	expect.Equal(t, text(), own)
	release()

	expect.NoError(t, b.prompt(g))
	release = hold(t, path, windows.FILE_SHARE_READ) // a reader that lets nobody write
	b.EndTurn(g.Session)
	for range 2 {
		b.Sweep()
		expect.Holds(t, text(), "of a")
	}
	release()
	b.Sweep()
	expect.Equal(t, text(), own)

	expect.NoError(t, b.prompt(g))
	release = hold(t, path, 0)
	next := NewBoard(b.files, b.log, time.Now) // as after a crash
	next.Sweep()
	release()
	next.Sweep()
	expect.Equal(t, text(), own)
}
