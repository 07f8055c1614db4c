package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Content is a file's text, or its absence.
type Content struct {
	Text   string
	Exists bool
}

// Read returns a file's content. A missing file is no error.
func Read(path string) (Content, error) {
	content, _, err := read(path, false)
	return content, err
}

func read(path string, whole bool) (Content, os.FileInfo, error) {
	var file *os.File
	err := patiently(func() (err error) {
		file, err = os.OpenFile(path, readMode, 0)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return Content{}, nil, nil
	} else if err != nil {
		return Content{}, nil, err
	}
	defer func() { _ = file.Close() }()
	for began := time.Now(); whole && beingWritten(file) && time.Since(began) < writerWait; {
		time.Sleep(100 * time.Microsecond)
	}
	info, err := file.Stat()
	switch {
	case err != nil:
		return Content{}, nil, err
	case !info.Mode().IsRegular():
		return Content{}, nil, errors.New("it is not a regular file")
	case info.Size() > MaxSize:
		return Content{}, nil, fmt.Errorf("it is larger than %d MiB", MaxSize>>20)
	}
	data := make([]byte, info.Size())
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // it shrank, which the check before replacing it will see
	}
	return Content{string(data[:n]), true}, info, err
}

// Target follows a link to the file that it names, which need not exist.
func Target(path string) string {
	const mostLinks = 40
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path)) // it exists, having held the link
			next = filepath.Join(dir, next)
		}
		path = next
	}
	return path
}

func unchanged(path string, was os.FileInfo) bool {
	now, err := os.Lstat(path)
	return err == nil && sameVersion(was, now)
}

// sameVersion takes nil for a missing file.
func sameVersion(a, b os.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
