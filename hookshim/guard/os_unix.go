//go:build unix

package guard

import "syscall"

func fileNumber(path string) uint64 {
	var info syscall.Stat_t
	_ = syscall.Stat(path, &info) // one that has just gone has none
	return info.Ino
}
