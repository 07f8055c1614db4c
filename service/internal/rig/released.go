package rig

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// Release is the commit of the oldest release, which everything must go on
// working with.
const Release = "18ab16c"

// Released builds the programs of Release, and returns their folder.
func Released(t testing.TB) string {
	t.Helper()
	need.FullRun(t, "building the last release")
	need.Program(t, "git")
	Programs(t)
	dir := filepath.Join(built.dir+"-released", "bin")
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	archive := exec.Command("git", "-c", "safe.directory=*", "archive", "--format=zip", Release)
	archive.Dir = goosetest.Checkout(t)
	data, err := archive.Output()
	if err != nil {
		need.Missing(t, "this checkout's history lacks commit %s", Release)
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	expect.NoError(t, err)
	source := t.TempDir()
	expect.NoError(t, os.CopyFS(source, files))
	expect.NoError(t, Build(source, dir))
	return dir
}
