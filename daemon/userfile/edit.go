// Package userfile changes files that belong to the user, who may be saving
// them at the same moment.
//
// A change is written beside the file and swapped with it in one step, so a
// reader sees one version or the other. Swapping, unlike renaming, hands back
// the file that was displaced. If that is not what the change was made from,
// someone saved in between, and the change is made again from their version.
// Where the system cannot swap, the file is checked just before the rename.
//
// Modes are kept, and a symbolic link stays one.
package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
)

const (
	// MaxSize is the largest file that is edited.
	MaxSize = 16 << 20
	// attempts bounds the tries at a file that keeps changing.
	attempts = 200
	// writerWait is how long a program that has the file open gets to finish.
	writerWait = 250 * time.Millisecond
	tempMark   = ".gander-"
)

var (
	errChanged = errors.New("it keeps changing")
	// ErrHardLink is a file with another name, which a swap would part it from.
	ErrHardLink = errors.New("it has other hard links, which rewriting it would break")
)

// Change turns a file's content into what it should be. It may be run again.
type Change func(Content) (Content, error)

// Edit applies a change, and returns once it is on the disk. If the change
// changes nothing, nothing is written.
func Edit(path string, change Change) error {
	settle, err := EditQuickly(path, change)
	return errors.Join(err, settle())
}

// EditQuickly is Edit without the wait for the disk, which is left to settle.
// Until then the displaced file is kept, for Recover to find after a power cut.
func EditQuickly(path string, change Change) (settle func() error, err error) {
	e := &edit{path: Target(path), change: change}
	for range attempts {
		if err = e.try(); !errors.Is(err, errChanged) {
			break
		}
	}
	if err != nil {
		err = fmt.Errorf("cannot change %s: %w", path, err)
		e.displaced = e.displaced[:max(0, len(e.displaced)-e.unmerged)] // leave what may be their only copy
	}
	return e.settle, err
}

type edit struct {
	path      string
	change    Change
	displaced []string
	unmerged  int // how many of displaced hold a save that is not yet back in the file
}

func (e *edit) try() error {
	current, info, err := read(e.path, true)
	if err != nil {
		return err
	}
	wanted, err := e.change(current)
	if err != nil || wanted == current {
		return err
	}
	if current.Exists && links(info) > 1 {
		return ErrHardLink
	}
	temp := tempName(e.path)
	if wanted.Exists {
		if err := write(temp, wanted.Text, info); err != nil {
			return e.cutInPlace(current, wanted, info, err)
		}
	}
	displaced, err := replace(temp, e.path, info, wanted.Exists)
	if !displaced {
		if _ = os.Remove(temp); HeldOpen(err) {
			return e.cutInPlace(current, wanted, info, err)
		}
		return err
	}
	e.displaced = append(e.displaced, temp)
	saved, _, err := read(temp, true)
	if err == nil && saved == current {
		e.unmerged = 0
		return nil
	}
	if e.unmerged++; err != nil {
		return err
	}
	change := e.change
	e.change = func(now Content) (Content, error) { return change(merge(current, saved, wanted, now)) }
	return errChanged
}

// cutInPlace is for a file that could not be replaced, on a full disk or because a program
// has it open. Only a change that takes a piece out can still be made.
func (e *edit) cutInPlace(current, wanted Content, info os.FileInfo, failure error) error {
	from, isCut := cutFrom(current.Text, wanted.Text)
	if !current.Exists || !isCut || !unchanged(e.path, info) {
		return failure
	}
	return shrink(e.path, from, wanted.Text[from:]) // one that was to go is left empty
}

// merge finds what the user meant when they saved over read as we wrote, and
// the file has since become now.
func merge(read, saved, wrote, now Content) Content {
	if now == wrote {
		return saved
	}
	if added, appended := strings.CutPrefix(now.Text, wrote.Text); appended && strings.HasPrefix(saved.Text, read.Text) {
		return Content{saved.Text + added, true}
	}
	return now // a later save
}

// replace puts temp, or nothing, at path, if path is still the file that was
// read. It reports whether temp now names the file that was there.
func replace(temp, path string, was os.FileInfo, exists bool) (displaced bool, err error) {
	switch {
	case was == nil:
		if err = os.Link(temp, path); errors.Is(err, fs.ErrExist) {
			return false, errChanged
		} else if err != nil { // a file system without links
			err = os.Rename(temp, path)
		}
		return false, err
	case !unchanged(path, was):
		return false, errChanged
	case !exists:
		err = rename(path, temp)
		return err == nil, err
	case swap(temp, path) == nil:
		_, err = os.Lstat(temp) // some volumes on macOS answer a swap with a plain rename
		return !errors.Is(err, fs.ErrNotExist), nil
	}
	if err := flush(temp); err != nil {
		return false, err
	}
	if !unchanged(path, was) {
		return false, errChanged
	}
	return false, rename(temp, path)
}

func (e *edit) settle() error {
	if len(e.displaced) == 0 {
		return nil
	}
	err := flush(e.path)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	for _, path := range e.displaced {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

func flush(path string) error {
	file, err := os.OpenFile(path, flushMode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// Rewritable says why Edit would refuse a file, or why it should be spared.
func Rewritable(info os.FileInfo) error {
	if links(info) > 1 {
		return ErrHardLink
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return nil
}
