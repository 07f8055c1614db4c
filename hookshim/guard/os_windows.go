package guard

import (
	"os"
	"syscall"
)

// fileNumber is the creation time, which a move keeps and a copy does not.
func fileNumber(path string) uint64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return uint64(info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds())
}
