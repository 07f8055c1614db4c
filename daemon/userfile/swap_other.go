//go:build !linux && !darwin

package userfile

import (
	"errors"
	"os"
)

func swap(string, string) error { return errors.ErrUnsupported }

func beingWritten(*os.File) bool { return false }
