package goosetest

import (
	"os"
	"path/filepath"
	"testing"
)

// Shared returns a path in the public data beside the checkout, or in
// GANDER_TEST_SHARED. Without it the test is skipped, or fails under CI.
func Shared(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("GANDER_TEST_SHARED")
	if dir == "" {
		dir = filepath.Join(Checkout(t), "..", "shared")
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		Unavailable(t, "the public test data is missing: %v", err)
	}
	return path
}

// Unavailable skips a test for want of something, or fails it under CI.
func Unavailable(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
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
