package userfile

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

const (
	readMode  = os.O_RDONLY
	flushMode = os.O_RDWR
)

func links(os.FileInfo) int { return 1 }

func copyOwner(*os.File, os.FileInfo) {}

// HeldOpen reports whether an error may only mean that goose, an editor or a virus scanner has the file open.
func HeldOpen(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
