package rig

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"gander/recall/goosetest"
)

// Holds fails the test unless text has every piece.
func Holds(t testing.TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("want %q in:\n%s", piece, ending(text))
		}
	}
}

// Lacks fails the test if text has any piece.
func Lacks(t testing.TB, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) {
			t.Errorf("want no %q in:\n%s", piece, ending(text))
		}
	}
}

func ending(text string) string { return text[max(0, len(text)-3000):] }

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

// Eventually waits for something to become true.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Tree describes everything under dir: names, modes, links and contents.
func Tree(t testing.TB, dir string) string {
	t.Helper()
	var tree strings.Builder
	goosetest.Must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		text, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			data, _ := os.ReadFile(path)
			text = string(data)
		}
		fmt.Fprintf(&tree, "%s %s %s\n", strings.TrimPrefix(path, dir), info.Mode(), text)
		return nil
	}))
	return tree.String()
}

// NeedLinux skips a test that looks in /proc or uses namespaces.
func NeedLinux(t testing.TB) {
	if runtime.GOOS != "linux" {
		t.Skip("this test needs Linux")
	}
}

// Processes lists the command lines that name the home, by process id. Linux only.
func (h *Home) Processes() map[int]string {
	found := map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		var pid int
		if _, err := fmt.Sscanf(path, "/proc/%d/", &pid); err == nil && strings.Contains(h.Read(path), h.Dir) {
			found[pid] = strings.ReplaceAll(h.Read(path), "\x00", " ")
		}
	}
	return found
}
