package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"gander/daemon/process"
)

var tempSerial atomic.Int64

func tempName(path string) string {
	dir, name := filepath.Split(path)
	return fmt.Sprintf("%s.%s%s%d-%d", dir, name, tempMark, os.Getpid(), tempSerial.Add(1))
}

func write(temp, text string, like os.FileInfo) error {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	file, err := os.OpenFile(temp, flags, 0o600)
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(filepath.Dir(temp), 0o700) == nil {
		file, err = os.OpenFile(temp, flags, 0o600)
	}
	if err != nil {
		return err
	}
	if _, err = file.WriteString(text); err == nil && like != nil {
		copyOwner(file, like)
		err = file.Chmod(like.Mode())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// Recover clears up after a process that died while editing path. If a power
// cut left the file empty, the displaced copy is put back.
func Recover(path string) error {
	path = Target(path)
	dir, name := filepath.Split(path)
	entries, _ := os.ReadDir(dir) // no folder, nothing to recover
	var errs []error
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), "."+name+tempMark)
		owner, _, _ := strings.Cut(rest, "-")
		if pid, err := strconv.Atoi(owner); !ours || err != nil || process.Alive(pid) {
			continue
		}
		temp := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && info.Size() == 0 {
			errs = append(errs, os.Rename(temp, path))
		} else {
			errs = append(errs, os.Remove(temp))
		}
	}
	return errors.Join(errs...)
}

// Overwrite replaces in one step a file that nobody else writes, and that
// need not survive a power cut.
func Overwrite(path, text string) error {
	temp := tempName(path)
	if err := write(temp, text, nil); err != nil {
		return err
	}
	// Renaming over a file would make ext4 start writing it out first.
	if swap(temp, path) == nil {
		return os.RemoveAll(temp) // which a volume that only renames has not left
	}
	return rename(temp, path)
}

// Fill is Overwrite for a file that is empty. Making a file takes several times as long as one
// write, and a reader sees all or none of a write that fits a page of memory.
func Fill(path, text string) error {
	const page = 4 << 10
	if len(text) > page {
		return Overwrite(path, text)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteString(text); err != nil {
		err = errors.Join(err, file.Truncate(0))
	}
	return errors.Join(err, file.Close())
}
