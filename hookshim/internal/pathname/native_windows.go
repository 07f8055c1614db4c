package pathname

import (
	"syscall"
	"unsafe"
)

// Native is the system that this program runs on.
var Native = System{Windows: true, Resolve: resolve, Ignores: OnWindows}

var finalPathName = syscall.NewLazyDLL("kernel32.dll").NewProc("GetFinalPathNameByHandleW")

// resolve also follows junctions and substituted drives, which filepath.EvalSymlinks leaves.
func resolve(name string) (string, bool) {
	const shareAll, longest = 7, 1024
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil || !(System{Windows: true}).IsAbs(name) {
		return followLinks(name)
	}
	file, err := syscall.CreateFile(wide, 0, shareAll, nil, syscall.OPEN_EXISTING, syscall.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return followLinks(name)
	}
	defer func() { _ = syscall.CloseHandle(file) }()
	var final [longest]uint16
	if n, _, _ := finalPathName.Call(uintptr(file), uintptr(unsafe.Pointer(&final[0])), longest, 0); n > 0 && n < longest {
		name = System{Windows: true}.Clean(syscall.UTF16ToString(final[:n]))
	}
	return followLinks(name) // which gives each name its long form, in the disk's case
}
