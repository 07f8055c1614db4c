//go:build unix

package guard

import (
	"path/filepath"
	"syscall"
)

// fileNumber mixes a git folder's inode, which a later folder may be given again, with when
// the inode of a file in it last changed, which no copy can keep.
func fileNumber(gitDir string) uint64 {
	var folder, file syscall.Stat_t
	_ = syscall.Stat(gitDir, &folder) // what is not there has zeros
	_ = syscall.Stat(filepath.Join(gitDir, writtenOnce), &file)
	return folder.Ino ^ uint64(changed(&file))
}
