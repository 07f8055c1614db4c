package mcpserver

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapCode lets go of the program's code, most of which only ran to start packages that the
// server never uses. The kernel maps again what is still needed.
func unmapCode() {
	maps, _ := os.ReadFile("/proc/self/maps") // it is only a saving
	for line := range strings.Lines(string(maps)) {
		var from, to uintptr
		var access string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &from, &to, &access); err == nil && access == "r-xp" && strings.Contains(line, " /") {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, to-from, unix.MADV_DONTNEED)
			return
		}
	}
}
