//go:build unix

package hookshim

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// CheckPrivate returns ErrUntrusted unless dir, and any link that leads to it,
// is this user's, and nobody else can put a file in it.
func CheckPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err == nil && owned(info) && info.Mode()&os.ModeSymlink != 0 {
		info, err = os.Stat(dir)
	}
	if err != nil {
		return err
	}
	if !owned(info) || info.Mode().Perm()&0o022 != 0 {
		return fmt.Errorf("%s %w: remove it, or set GANDER_HOME to a folder of your own", dir, ErrUntrusted)
	}
	return nil
}

func owned(info os.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

func dial(path string, _ time.Time) (*os.File, error) {
	if err := CheckPrivate(filepath.Dir(path)); errors.Is(err, ErrUntrusted) {
		return nil, err
	}
	info, err := os.Lstat(path)
	if err != nil {
		return nil, ErrDown
	}
	if !owned(info) {
		return nil, fmt.Errorf("%s %w: remove it", path, ErrUntrusted)
	}
	syscall.ForkLock.RLock()
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fd)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	// Not blocking makes a full backlog an error, and lets deadlines work.
	if err = syscall.SetNonblock(fd, true); err == nil {
		err = syscall.Connect(fd, &syscall.SockaddrUnix{Name: path})
	}
	if err != nil {
		_ = syscall.Close(fd)
		return nil, ErrDown
	}
	return os.NewFile(uintptr(fd), path), nil
}

// tryLock returns nil when another process holds the lock.
func tryLock(path string) (*os.File, error) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return nil, f.Close()
	}
	return f, nil
}

// inheritedFDs is how many descriptors detach keeps from a child. goose and
// shells pass theirs at low numbers.
const inheritedFDs = 256

func detach(cmd *exec.Cmd) {
	for fd := 3; fd < inheritedFDs; fd++ {
		syscall.CloseOnExec(fd)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
}

func hideWindow(*exec.Cmd) {}

// goosePID is the parent of the hook's shell, or else of this process.
func goosePID() int {
	if pid, err := strconv.Atoi(os.Getenv(ParentVariable)); err == nil {
		return pid
	}
	return os.Getppid()
}
