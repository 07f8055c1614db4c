package hookshim

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

func shortDir(name string) string { return filepath.Join(os.Getenv("SystemRoot"), "Temp", name) }

// CheckPrivate checks only that dir exists. On Windows the daemon gives its
// folders an access list that names their owner alone, and stops if it cannot.
func CheckPrivate(dir string) error {
	_, err := os.Stat(dir)
	return err
}

func dial(path string) (conn, error) {
	c, err := net.DialTimeout("unix", path, 200*time.Millisecond)
	if err != nil {
		return nil, ErrDown
	}
	return c, nil
}

// tryLock returns nil when another process holds the lock, which here is an
// open handle that shares nothing.
func tryLock(path string) (*os.File, error) {
	const sharingViolation = syscall.Errno(32)
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	h, err := syscall.CreateFile(name, syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err == sharingViolation { //nolint:errorlint // a bare Errno
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(h), path), nil
}

func detach(cmd *exec.Cmd) {
	const detachedProcess = 0x8
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: detachedProcess | syscall.CREATE_NEW_PROCESS_GROUP, HideWindow: true}
}

// goosePID is unknown: on Windows, sh's process ids are not the system's.
func goosePID() int { return 0 }
