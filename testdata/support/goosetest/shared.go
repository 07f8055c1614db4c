package goosetest

import (
	"os"
	"path/filepath"
	"testing"

	"gander/testdata/support/need"
)

// Shared returns a path in the public data beside the checkout, or in
// GANDER_TEST_SHARED. Without it the test is skipped, or fails under CI.
func Shared(t testing.TB, name string) string {
	t.Helper()
	need.FullRun(t, "the public test data")
	dir := os.Getenv("GANDER_TEST_SHARED")
	if dir == "" {
		dir = filepath.Join(Checkout(t), "..", "shared")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		need.Missing(t, "the public test data is missing from %s", dir)
	}
	return path
}

// Checkout is the folder that holds go.mod.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}
