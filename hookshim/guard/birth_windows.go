package guard

import (
	"os"
	"syscall"
)

// birth returns a file's creation time, which a move keeps and a copy does not. No
// inode is to be had without opening it.
func birth(path string) (inode uint64, made int64) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, 0
	}
	return 0, info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
}
