package ingest

import (
	"runtime"
	"syscall"
)

// yieldProcessor lowers the priority of the calling goroutine for the rest of
// its life. Its thread is never unlocked, and so ends with it.
func yieldProcessor() {
	const nice = 10
	runtime.LockOSThread()
	if tid := syscall.Gettid(); tid != syscall.Getpid() { // the main thread would outlive it
		_ = syscall.Setpriority(syscall.PRIO_PROCESS, tid, nice) // indexing works at any priority
	}
}
