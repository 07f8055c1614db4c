package guard

import (
	"runtime"
	"syscall"
	"unsafe"
)

// birth returns a file's inode, and when that was made. Either is 0 if it is not known.
func birth(path string) (inode uint64, made int64) {
	const workingFolder, wantInode, wantBirth = -100, 0x100, 0x800
	var statx struct {
		mask  uint32
		_     [28]byte
		inode uint64
		_     [40]byte
		born  struct {
			seconds int64
			nanos   uint32
		}
		_ [160]byte
	}
	call := map[string]uintptr{"amd64": 332, "arm64": 291}[runtime.GOARCH] // package syscall has no statx
	if name, err := syscall.BytePtrFromString(path); err == nil && call != 0 {
		from := workingFolder
		_, _, failed := syscall.Syscall6(call, uintptr(from), uintptr(unsafe.Pointer(name)), 0, wantInode|wantBirth, uintptr(unsafe.Pointer(&statx)), 0)
		if failed == 0 && statx.mask&wantBirth != 0 {
			return statx.inode, statx.born.seconds*1e9 + int64(statx.born.nanos)
		}
	}
	var stat syscall.Stat_t
	_ = syscall.Stat(path, &stat) // what is not there has zeros
	return stat.Ino, 0
}
