package guard

import "syscall"

// birth returns a file's inode, and when that was made.
func birth(path string) (inode uint64, made int64) {
	var stat syscall.Stat_t
	_ = syscall.Stat(path, &stat) // what is not there has zeros
	return stat.Ino, max(0, stat.Birthtimespec.Nano())
}
