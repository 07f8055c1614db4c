package userfile

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func swap(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}

// beingWritten reports whether any process has the file open for writing,
// which is when the kernel refuses a read lease.
func beingWritten(file *os.File) bool {
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	if err == nil {
		_, _ = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_UNLCK) // closing would release it too
	}
	return errors.Is(err, unix.EAGAIN)
}
