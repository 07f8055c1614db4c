package need

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

var skipped = struct {
	sync.Mutex
	byReason map[string][]string
}{byReason: map[string][]string{}}

// Skip skips a test, and has Main report it.
func Skip(t testing.TB, reason string) {
	t.Helper()
	skipped.Lock()
	skipped.byReason[reason] = append(skipped.byReason[reason], t.Name())
	skipped.Unlock()
	t.Skip(reason)
}

// Main runs a package's tests, and ends by saying which were skipped, and why.
func Main(m *testing.M) {
	status := m.Run()
	report := summary()
	if report == "" {
		return
	}
	fmt.Print(report)
	if hidden := status == 0 && !testing.Verbose() && !is(os.Stdout, fs.ModeCharDevice); hidden {
		tellThePerson(report)
	}
}

func summary() (text string) {
	const named = 3
	skipped.Lock()
	defer skipped.Unlock()
	dir, _ := os.Getwd() // it only labels the lines
	for _, reason := range slices.Sorted(maps.Keys(skipped.byReason)) {
		tests := skipped.byReason[reason]
		names := strings.Join(tests[:min(len(tests), named)], ", ")
		if len(tests) > named {
			names += fmt.Sprint(" and ", len(tests)-named, " more")
		}
		text += fmt.Sprintf("SKIPPED in %s, because %s: %s\n", filepath.Base(dir), reason, names)
	}
	return text
}

// tellThePerson gets past go test, which prints only "ok" for a package that
// passes. It writes where go test's own errors go, or else to the terminal. A
// plain file will not do, since go test would write over the lines.
func tellThePerson(report string) {
	for _, path := range []string{fmt.Sprintf("/proc/%d/fd/2", os.Getppid()), "/dev/tty", "CONOUT$"} {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			continue
		}
		defer func() { _ = file.Close() }()
		if is(file, fs.ModeCharDevice|fs.ModeNamedPipe) {
			_, _ = file.WriteString(report)
			return
		}
	}
}

func is(file *os.File, kinds fs.FileMode) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&kinds != 0
}
