package checkout

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// reset is a move of HEAD's branch to another commit.
type reset struct {
	time int64
	to   string
	// made counts the reflog's commits before it.
	made int
}

// thrownAway returns when a reset took a commit off the checkout, or 0. The reflog does not
// say whether a reset kept the changes, so the files must show that it did not.
func (c *Checkout) thrownAway(h *history, own *commit, files []string) int64 {
	log := c.own.moves()
	if len(log.resets) == 0 {
		return 0
	}
	at := slices.IndexFunc(log.made, func(m Made) bool { return m.Hash == own.hash })
	if at < 0 {
		return 0
	}
	i := slices.IndexFunc(log.resets, func(r reset) bool {
		return r.made > at && !slices.ContainsFunc(log.made[at:], func(m Made) bool { return m.Hash == r.to })
	})
	if i < 0 || slices.ContainsFunc(h.landed, h.holds(own.made(), files)) ||
		slices.ContainsFunc(files, func(file string) bool { return own.touches(file) && !c.isAsBefore(h, own, file) }) {
		return 0
	}
	return log.resets[i].time
}

// isAsBefore reports whether a file on disk is as it was at some time before a commit that changed it.
func (c *Checkout) isAsBefore(h *history, own *commit, file string) bool {
	want, path := own.change(file).was, filepath.Join(c.Top, file)
	if last := h.latest(file); last != nil && last.time < own.time {
		change := last.change(file)
		if want = change.blob; change.to != "" {
			want = ""
		}
	}
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largestRead {
		return errors.Is(err, fs.ErrNotExist) && want == ""
	}
	text, err := os.ReadFile(path)
	return err == nil && fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(text), text))) == want
}
