package checkout

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// largestRead is the size of the largest file of a checkout that is read, since a prompt waits for it.
const largestRead = 256 << 10

// Drift is how a file has changed since some work. The zero Drift is little or not at all.
type Drift struct {
	// Gone says that it is not there, and no commit shows whether it was deleted or moved.
	Deleted, Gone, Rewritten bool
	// To is its name now, from the top of the checkout, or "".
	To string
}

// Drift looks at a file, named with slashes from the top of the checkout.
func (c *Checkout) Drift(w Work, file string) Drift {
	h, current := c.known()
	info, err := os.Stat(filepath.Join(c.Top, file))
	switch {
	case err == nil:
		return Drift{Rewritten: h.rewritten(w, file, filepath.Join(c.Top, file), info.Size())}
	case !errors.Is(err, fs.ErrNotExist):
		return Drift{}
	}
	if to := h.renamed(file); to != file && exists(filepath.Join(c.Top, to)) {
		return Drift{To: to}
	}
	if last := h.latest(file); last != nil {
		deleted := last.change(file).blob == ""
		return Drift{Deleted: deleted, Gone: !deleted}
	}
	// HEAD has never had it. It may be on another branch, or ignored and in another checkout.
	wasHere := w.Where != nil && w.Where.Top == c.Top && slices.Contains([]string{"", c.Branch}, w.branch()) && h.holder(w) == nil
	return Drift{Gone: wasHere && (current || h.line == nil) && Missing(filepath.Join(c.Top, file))}
}

// Knows reports whether HEAD has ever had a file.
func (c *Checkout) Knows(file string) bool {
	h := c.own.history.Load()
	return h != nil && len(h.touching[file]) > 0
}

// Missing reports whether a file is gone from a folder that is still in use.
func Missing(path string) bool {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return false
	}
	defer func() { _ = folder.Close() }()
	names, _ := folder.Readdirnames(16)
	return slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, ".") })
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (c *commit) change(file string) fileChange {
	return c.changes[slices.IndexFunc(c.changes, func(change fileChange) bool { return change.path == file })]
}

// renamed follows a file to its last name.
func (h *history) renamed(file string) string {
	const most = 8
	for range most {
		last := h.latest(file)
		if last == nil || last.change(file).to == "" {
			break
		}
		file = last.change(file).to
	}
	return file
}

// rewritten reports whether the commits since the work's own have added and removed as many
// lines as the file has, which replacing half of it does. A line changed many times counts for nothing.
func (h *history) rewritten(w Work, file, path string, size int64) bool {
	const oneLine, fewest = 2, 10
	commits := h.touching[file]
	first := h.firstWith(w, file)
	if first == nil {
		return false
	}
	from, churn := slices.Index(commits, first), 0
	if slices.Contains(w.Files, file) {
		if from++; h.latest(file).change(file).blob == first.change(file).blob {
			return false
		}
	}
	for _, c := range commits[from:] {
		if lines := c.change(file).lines; lines > oneLine {
			churn += lines
		}
	}
	if churn < fewest || size > largestRead {
		return false
	}
	text, err := os.ReadFile(path)
	return err == nil && churn >= bytes.Count(text, []byte("\n"))
}
