package userfile

import (
	"errors"
	"os"
	"strings"
)

// cutFrom reports whether after is before with one piece taken out, and where.
func cutFrom(before, after string) (from int, isCut bool) {
	if len(after) >= len(before) {
		return 0, false
	}
	for from < len(after) && before[from] == after[from] {
		from++
	}
	return from, strings.HasSuffix(before, after[from:])
}

// shrink makes a file end in rest, from some offset on. It needs no room on the
// disk. The file is cut last, so that a crash may repeat its end but loses nothing.
func shrink(path string, from int, rest string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt([]byte(rest), int64(from)); err == nil {
		err = file.Truncate(int64(from + len(rest)))
	}
	return errors.Join(err, file.Close())
}
