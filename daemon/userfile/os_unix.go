//go:build unix

package userfile

import (
	"os"
	"syscall"
)

const (
	readMode  = os.O_RDONLY | syscall.O_NONBLOCK // or opening a FIFO would hang
	flushMode = readMode
)

func links(info os.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Nlink)
	}
	return 1
}

func copyOwner(file *os.File, like os.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // only root may give a file away
	}
}

// HeldOpen is never true here, where an open file can be replaced.
func HeldOpen(error) bool { return false }
