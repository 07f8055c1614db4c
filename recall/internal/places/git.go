package places

import (
	"bytes"
	"hash/fnv"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"gander/recall/internal/storage"
	"gander/recall/project"
)

// Everything here is read from git's own files. A file that is not there says nothing.

func describe(s sight) storage.Repository {
	return storage.Repository{
		File: s.File, Made: s.Made, Origin: s.Origin,
		Step: step(lastLine(filepath.Join(s.Dir, "logs", "HEAD"))), Departed: hasDeparted(s),
	}
}

func lastLine(file string) []byte {
	const longest = 4 << 10
	f, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	_, _ = f.Seek(-longest, io.SeekEnd) // a shorter file is read whole
	tail, _ := io.ReadAll(f)
	tail = bytes.TrimSpace(tail)
	return tail[bytes.LastIndexByte(tail, '\n')+1:]
}

// step hashes a line of a reflog. The first is 0, since two repositories that are
// made alike in one second have the same.
func step(line []byte) uint64 {
	if line = bytes.TrimSpace(line); len(line) == 0 || bytes.HasPrefix(line, []byte("0000000000000000")) {
		return 0
	}
	h := fnv.New64a()
	_, _ = h.Write(line) // a hash cannot fail
	return h.Sum64()
}

func stepsOf(gitDir string) map[uint64]bool {
	steps := map[uint64]bool{}
	log, _ := os.ReadFile(filepath.Join(gitDir, "logs", "HEAD"))
	for line := range bytes.Lines(log) {
		steps[step(line)] = true
	}
	delete(steps, 0)
	return steps
}

// hasDeparted tells a project that was cloned from a template from another clone of
// the same project. It has a name of its own, and commits on the origin's main branch
// that the origin has never had.
func hasDeparted(s sight) bool {
	if s.Origin == "" || strings.Contains(strings.ToLower(filepath.Base(s.root)), strings.TrimSuffix(strings.ToLower(path.Base(filepath.ToSlash(s.Origin))), ".git")) {
		return false
	}
	head, _ := os.ReadFile(filepath.Join(s.Dir, "refs", "remotes", "origin", "HEAD"))
	branch, cloned := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/remotes/origin/")
	last := lastLine(filepath.Join(s.Dir, "logs", "refs", "heads", branch))
	if !cloned || !bytes.Contains(last, []byte("\tcommit")) {
		return false
	}
	fetched, _ := os.ReadFile(filepath.Join(s.Dir, "logs", "refs", "remotes", "origin", branch))
	return !bytes.Contains(fetched, bytes.Fields(last)[1])
}

// worktreesOf lists a repository's linked worktrees, with those that were deleted
// and not yet pruned.
func worktreesOf(gitDir string) (tops []string) {
	entries, _ := os.ReadDir(filepath.Join(gitDir, "worktrees"))
	for _, entry := range entries {
		dir := filepath.Join(gitDir, "worktrees", entry.Name())
		link, err := os.ReadFile(filepath.Join(dir, "gitdir"))
		if err != nil {
			continue
		}
		dotGit := strings.TrimSpace(string(link))
		if !filepath.IsAbs(dotGit) {
			dotGit = filepath.Join(dir, dotGit)
		}
		// A copy of a repository lists the original's, and a folder may have been used again.
		if owner := project.GitDir(dotGit); owner == dotGit && !project.IsFolder(filepath.Dir(dotGit)) || owner != dotGit && (project.Real(owner) == dir || !project.IsFolder(owner)) {
			tops = append(tops, project.Real(filepath.Dir(dotGit)))
		}
	}
	return tops
}
