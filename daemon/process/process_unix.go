//go:build unix

package process

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"syscall"

	"gander/hookshim"
)

// Exists reports whether there is a process of that id, even one that has ended.
func Exists(pid int) bool { return pid > 0 && !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

// Alive reports whether a process is running. One that has ended and is
// waiting to be reaped is not.
func Alive(pid int) bool {
	if !Exists(pid) {
		return false
	}
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return err != nil || !bytes.Contains(stat, []byte(") Z "))
}

// MakePrivate creates dir if need be, and closes it to everyone but its owner.
func MakePrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if info, err := os.Lstat(dir); err == nil && info.IsDir() && info.Mode().Perm() != 0o700 {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && int(stat.Uid) == os.Geteuid() {
			if err := os.Chmod(dir, 0o700); err != nil {
				return err
			}
		}
	}
	return hookshim.CheckPrivate(dir)
}
