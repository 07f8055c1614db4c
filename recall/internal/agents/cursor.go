package agents

import (
	"fmt"
	"hash/crc32"
	"os"

	"gander/recall/internal/session"
)

// cursor is how much of a conversation's last file there is.
type cursor struct {
	size, modified int64
	ending         uint32
	// others is a checksum of which files come before it, and which sessions it forks.
	others uint32
}

const cursorFormat = "%d %d %x %x"

func cursorOf(c *conversation) cursor {
	others := crc32.NewIEEE()
	for _, f := range c.pieces[:len(c.pieces)-1] {
		_, _ = fmt.Fprint(others, f.began, f.size, f.ending) // a checksum cannot fail
	}
	_, _ = fmt.Fprint(others, len(c.originals))
	return cursor{c.last().size, c.last().modified, c.last().ending, others.Sum32()}
}

func (c cursor) stored() session.Cursor {
	return session.Cursor(fmt.Sprintf(cursorFormat, c.size, c.modified, c.ending, c.others))
}

func parseCursor(stored session.Cursor) (c cursor) {
	_, _ = fmt.Sscanf(string(stored), cursorFormat, &c.size, &c.modified, &c.ending, &c.others) // or it matches no file
	return c
}

// begins reports whether a file has only grown since.
func (c cursor) begins(f *file) bool {
	return c.size > 0 && c.size <= f.size && endingOf(f.path, c.size) == c.ending
}

// endingOf is a checksum of the bytes before an offset, or 0.
func endingOf(path string, size int64) uint32 {
	const length = 512
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	ending := make([]byte, min(size, length))
	if _, err := file.ReadAt(ending, size-int64(len(ending))); err != nil {
		return 0
	}
	return crc32.ChecksumIEEE(ending)
}
