package resident

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// UnmapProgram lets go of the program's code and constants, most of which were needed only once.
// They stay in the system's cache, and the kernel maps again what is used.
func UnmapProgram() {
	smaps, _ := os.ReadFile("/proc/self/smaps") // it is only a saving
	for _, r := range unchanged(string(smaps)) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, r.from, r.to-r.from, unix.MADV_DONTNEED)
	}
}

type region struct{ from, to uintptr }

// unchanged lists the private, read-only mappings of files that are still as the file has them.
// One that the loader has written to, as it does in a relocated program, would lose that.
func unchanged(smaps string) (all []region) {
	var r region
	clean := false
	for line := range strings.Lines(smaps) {
		switch fields := strings.Fields(line); {
		case len(fields) < 2:
		case !strings.HasSuffix(fields[0], ":"):
			_, err := fmt.Sscanf(fields[0], "%x-%x", &r.from, &r.to)
			clean = err == nil && (fields[1] == "r-xp" || fields[1] == "r--p") && strings.Contains(line, " /")
		case fields[0] == "Anonymous:", fields[0] == "Swap:":
			clean = clean && fields[1] == "0"
		case fields[0] == "VmFlags:" && clean: // the last of its lines
			all = append(all, r)
		}
	}
	return all
}
