// Package expect is the few assertions that gander's tests share.
package expect

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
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

// NoError ends the test on an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Tree describes everything under dir: names, modes, links and contents.
func Tree(t testing.TB, dir string) string {
	t.Helper()
	var tree strings.Builder
	NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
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
