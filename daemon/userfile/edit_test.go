//go:build unix

package userfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gander/testdata/support/expect"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

func toggle(c Content) (Content, error) {
	if strings.Contains(c.Text, "BLOCK\n") {
		return Content{strings.Replace(c.Text, "BLOCK\n", "", 1), true}, nil
	}
	return Content{c.Text + "BLOCK\n", true}, nil
}

func text(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func create(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	expect.NoError(t, os.WriteFile(path, []byte(content), 0o640))
	return path
}

func TestLinksAndModesStay(t *testing.T) {
	path := create(t, "mine\n")
	link := path + ".link"
	expect.NoError(t, errors.Join(os.Symlink("file", link), Edit(link, toggle)))
	info, _ := os.Stat(path)
	target, _ := os.Readlink(link)
	left, _ := os.ReadDir(filepath.Dir(path))
	expect.Equal(t, fmt.Sprint(text(path), info.Mode(), target == "file", len(left)), "mine\nBLOCK\n-rw-r----- true 2")

	expect.NoError(t, os.Link(path, path+".hard"))
	expect.Equal(t, errors.Is(Edit(path, toggle), ErrHardLink), true)
}

func TestASaveDuringTheEditSurvives(t *testing.T) {
	for name, save := range map[string]func(path string) error{
		"in place": func(path string) error { return os.WriteFile(path, []byte("saved\n"), 0) },
		"renamed":  func(path string) error { return os.Rename(create(t, "saved\n"), path) },
		// With the same size and time, only the displaced file shows it.
		"unseen": func(path string) error {
			info, _ := os.Stat(path)
			return errors.Join(os.WriteFile(path, []byte("saved\n"), 0), os.Chtimes(path, info.ModTime(), info.ModTime()))
		},
	} {
		path := create(t, "first\n")
		once := sync.OnceValue(func() error { return save(path) })
		expect.NoError(t, Edit(path, func(c Content) (Content, error) {
			expect.NoError(t, once())
			return toggle(c)
		}))
		expect.Equal(t, name+": "+text(path), name+": saved\nBLOCK\n")
	}
}

func TestNoAppendedLineIsLost(t *testing.T) {
	if runtime.GOOS != "linux" {
		need.Skip(t, "only Linux tells whether a file is open for writing")
	}
	path := create(t, "")
	var done atomic.Bool
	var editing sync.WaitGroup
	editing.Go(func() {
		for !done.Load() {
			settle, err := EditQuickly(path, toggle)
			if err = errors.Join(err, settle()); err != nil {
				t.Error(err)
			}
		}
	})
	var want strings.Builder
	for i := range 2000 {
		file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
		expect.NoError(t, err)
		_, err = fmt.Fprintln(io.MultiWriter(file, &want), i)
		expect.NoError(t, errors.Join(err, file.Close()))
		time.Sleep(time.Duration(i%7) * 50 * time.Microsecond)
	}
	done.Store(true)
	editing.Wait()
	expect.Equal(t, strings.Replace(text(path), "BLOCK\n", "", 1) == want.String(), true)
}

func TestRecoverPutsBackWhatAPowerCutEmptied(t *testing.T) {
	for live, want := range map[string]string{"": "displaced", "whole": "whole"} {
		path := create(t, live)
		left := filepath.Join(filepath.Dir(path), ".file"+tempMark+"999999999-1")
		expect.NoError(t, errors.Join(os.WriteFile(left, []byte("displaced"), 0o600), Recover(path)))
		expect.Equal(t, text(path)+text(left), want)
	}
}

func TestAReaderFindsAllOfAFillOrNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "1.md")
	for _, text := range []string{strings.Repeat("short\n", 600), strings.Repeat("long\n", 60_000)} {
		for range 20 {
			expect.NoError(t, os.WriteFile(path, nil, 0o600))
			filled := make(chan error)
			go func() { filled <- Fill(path, text) }()
			var read Content
			for began := time.Now(); read.Text == "" && time.Since(began) < time.Minute; {
				read, _ = Read(path) // a failure reads as nothing
			}
			expect.NoError(t, <-filled)
			expect.Equal(t, len(read.Text), len(text))
		}
	}
}
