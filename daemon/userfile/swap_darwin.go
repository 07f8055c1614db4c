package userfile

import (
	"os"

	"golang.org/x/sys/unix"
)

func swap(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }

func beingWritten(*os.File) bool { return false }
