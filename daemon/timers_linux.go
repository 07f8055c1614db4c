package daemon

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// relaxTimers lets the kernel wake the daemon's threads a little late. The runtime's monitor
// otherwise wakes every 70 µs while a hook is answered, often on the processor that answers it.
func relaxTimers() {
	const slack = 300 * time.Microsecond
	_, _, _ = syscall.AllThreadsSyscall(unix.SYS_PRCTL, unix.PR_SET_TIMERSLACK, uintptr(slack), 0) // it is only a saving
}
