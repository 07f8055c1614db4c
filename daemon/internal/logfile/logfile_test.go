package logfile

import (
	"os"
	"path/filepath"
	"testing"

	"gander/hookshim"
	"gander/testdata/support/expect"
)

func TestTheLogIsBounded(t *testing.T) {
	paths := hookshim.Paths{State: t.TempDir()}
	log := &File{Path: paths.Log(), Older: paths.OldLog()}
	defer log.Close()
	for range 100 {
		_, err := log.Write(make([]byte, maxLog/10))
		expect.NoError(t, err)
	}
	files, _ := filepath.Glob(log.Path + "*")
	expect.Equal(t, len(files), 2)
	for _, path := range files {
		if info, _ := os.Stat(path); info.Size() > maxLog*11/10 {
			t.Errorf("%s is %d bytes", path, info.Size())
		}
	}
}
