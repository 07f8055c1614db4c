package userfile

import (
	"os"
	"time"
)

const (
	readMode  = os.O_RDONLY
	flushMode = os.O_RDWR
)

func links(os.FileInfo) int { return 1 }

func copyOwner(*os.File, os.FileInfo) {}

// rename tries again, since it fails while a virus scanner has the file open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for began := time.Now(); err != nil && time.Since(began) < writerWait; err = os.Rename(from, to) {
		time.Sleep(10 * time.Millisecond)
	}
	return err
}
