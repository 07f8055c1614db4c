package resident

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"gander/testdata/support/expect"
)

func TestOnlyWhatTheFileCanGiveAgainIsUnmapped(t *testing.T) {
	mapping := func(head, anonymous, swap string) string {
		return head + "\nRss:   8 kB\nAnonymous:   " + anonymous + " kB\nSwap:   " + swap + " kB\nVmFlags: rd mr\n"
	}
	smaps := mapping("1000-2000 r-xp 00000000 fe:00 7   /my bin/gander", "0", "0") +
		mapping("2000-3000 r--p 00001000 fe:00 7   /my bin/gander", "0", "0") +
		mapping("3000-4000 r--p 00002000 fe:00 7   /my bin/gander", "4", "0") + // relocated
		mapping("4000-5000 r--p 00003000 fe:00 7   /my bin/gander", "0", "4") + // and swapped out
		mapping("5000-6000 rw-p 00004000 fe:00 7   /my bin/gander", "0", "0") +
		mapping("6000-7000 r--s 00000000 fe:00 8   /data/sessions.db-shm", "0", "0") +
		mapping("7000-8000 r-xp 00000000 00:00 0   [vdso]", "0", "0")
	expect.Equal(t, fmt.Sprintf("%x", unchanged(smaps)), "[{1000 2000} {2000 3000}]")
}

func TestTheRunningCodeIsAmongWhatIsUnmapped(t *testing.T) {
	smaps, err := os.ReadFile("/proc/self/smaps")
	expect.NoError(t, err)
	code := reflect.ValueOf(UnmapProgram).Pointer()
	UnmapProgram()
	expect.Equal(t, slices.ContainsFunc(unchanged(string(smaps)), func(r region) bool { return r.from <= code && code < r.to }), true)
}
