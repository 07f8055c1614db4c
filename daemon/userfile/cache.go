package userfile

import (
	"os"
	"sync"
)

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
	if !c.filled || !sameVersion(info, c.info) {
		c.filled, c.info, c.value = true, info, load()
	}
	return c.value
}
