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
	at := slices.IndexFunc(log.made, func(m Made) bool { return m.Hash == own.hash })
	i := slices.IndexFunc(log.resets, func(r reset) bool {
		return at >= 0 && r.made > at && !slices.ContainsFunc(log.made[at:], func(m Made) bool { return m.Hash == r.to })
	})
	if i < 0 || slices.ContainsFunc(h.landed, h.holds(own.made(), files)) ||
		slices.ContainsFunc(files, func(file string) bool { return own.touches(file) && !c.isAsBefore(h, own, file) }) {
		return 0
	}
	return log.resets[i].time
}

// isAsBefore reports whether a file on disk is as it was at some time before a commit that changed it.
func (c *Checkout) isAsBefore(h *history, own *commit, file string) bool {
	const largest = 256 << 10
	want, path := own.change(file).was, filepath.Join(c.Top, file)
	if commits := h.touching[file]; len(commits) > 0 && commits[len(commits)-1].time < own.time {
		last := commits[len(commits)-1].change(file)
		if want = last.blob; last.to != "" {
			want = ""
		}
	}
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return errors.Is(err, fs.ErrNotExist) && want == ""
	}
	text, err := os.ReadFile(path)
	return err == nil && fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(text), text))) == want
}
