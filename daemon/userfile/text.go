package userfile

import (
	"os"
	"strings"
	"sync"
)

// BOM is the mark that some editors put at the start of a UTF-8 file.
const BOM = "\ufeff"

// LineEnd returns the line ending that a text's first line has.
func LineEnd(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Cache holds something derived from a file, until the file changes.
type Cache[T any] struct {
	mu     sync.Mutex
	filled bool
	info   os.FileInfo
	value  T
}

// Get returns the value, calling load if the file at path is not as it was.
func (c *Cache[T]) Get(path string, load func() T) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	info, _ := os.Stat(path) // nil stands for a missing file
	same := info == nil && c.info == nil ||
		info != nil && c.info != nil && os.SameFile(info, c.info) && info.Size() == c.info.Size() && info.ModTime().Equal(c.info.ModTime())
	if !c.filled || !same {
		c.filled, c.info, c.value = true, info, load()
	}
	return c.value
}
