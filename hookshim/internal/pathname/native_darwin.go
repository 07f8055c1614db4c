package pathname

import (
	"bytes"
	"path/filepath"
	"syscall"
	"unsafe"
)

// Native is the system that this program runs on.
var Native = System{Resolve: resolve, Ignores: ignores}

// resolve asks for the spelling on the disk, where filepath.EvalSymlinks keeps the one that it was given.
func resolve(name string) (string, bool) {
	const longest = 1024 // MAXPATHLEN
	name, exists := followLinks(name)
	if !exists || !filepath.IsAbs(name) {
		return name, exists
	}
	file, err := syscall.Open(name, syscall.O_EVTONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	if err != nil && name == "/" {
		return name, true
	} else if err != nil { // a file is never opened, since closing it would drop the locks that this process has on it
		dir, _ := resolve(filepath.Dir(name))
		return filepath.Join(dir, filepath.Base(name)), true
	}
	defer func() { _ = syscall.Close(file) }()
	var spelled [longest]byte
	if _, _, failed := syscall.Syscall(syscall.SYS_FCNTL, uintptr(file), syscall.F_GETPATH, uintptr(unsafe.Pointer(&spelled))); failed != 0 {
		return name, true
	}
	text, _, _ := bytes.Cut(spelled[:], []byte{0})
	return string(text), true
}

// ignores asks the volume about case. APFS and HFS+ both ignore composition.
func ignores(name string) Folding {
	const caseSensitive = 11 // _PC_CASE_SENSITIVE
	sensitive, err := syscall.Pathconf(name, caseSensitive)
	if parent := filepath.Dir(name); err != nil && parent != name {
		return ignores(parent)
	}
	return Folding{Case: sensitive != 1, Composition: true}
}
