package hookshim

import (
	"os"
	"os/exec"
	"syscall"
)

// CheckPrivate checks only that dir exists. On Windows the daemon gives its
// folders an access list that names their owner alone, and stops if it cannot.
func CheckPrivate(dir string) error {
	_, err := os.Stat(dir)
	return err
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
	hideWindow(cmd)
	cmd.SysProcAttr.CreationFlags |= syscall.CREATE_NEW_PROCESS_GROUP
}

// hideWindow gives a child a console that has no window. Its own children inherit that,
// where those of a child with no console would each open one.
func hideWindow(cmd *exec.Cmd) {
	const createNoWindow = 0x08000000
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}

// goosePID is unknown: on Windows, sh's process ids are not the system's.
func goosePID() int { return 0 }
