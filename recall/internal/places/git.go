package places

import (
	"bytes"
	"cmp"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/internal/storage"
	"gander/recall/project"
)

// Everything here is read from git's own files. A file that is not there says nothing.

func describe(s sight) storage.Repository {
	last := lastLine(filepath.Join(s.Dir, "logs", "HEAD"))
	r := storage.Repository{File: s.File, Made: s.Made, Origin: s.Origin, Step: step(last), Tip: madeHere(last)}
	if remotes := remotesOf(s.Dir); len(remotes) > 0 { // or else nothing says what its origin has
		r.Ahead = [2]storage.Branch{ahead(s.Dir, remotes, mainBranch(s.Dir, remotes)), ahead(s.Dir, remotes, pointsTo(filepath.Join(s.Dir, "HEAD"), "refs/heads/"))}
	}
	return r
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

// madeHere returns the commit that a line of a reflog leads to, unless that only came from elsewhere.
func madeHere(line []byte) string {
	change, action, _ := strings.Cut(string(line), "\t")
	fields := strings.Fields(change)
	if len(fields) < 2 || !slices.ContainsFunc([]string{"commit", "merge", "rebase", "cherry-pick", "revert", "am"}, func(verb string) bool { return strings.HasPrefix(action, verb) }) {
		return ""
	}
	return fields[1]
}

// pointsTo reads a symbolic ref, and returns what follows a prefix in it.
func pointsTo(file, prefix string) string {
	ref, _ := os.ReadFile(file)
	_, name, _ := strings.Cut(strings.TrimSpace(string(ref)), "ref: "+prefix)
	return name
}

func remotesOf(gitDir string) (names []string) {
	entries, _ := os.ReadDir(filepath.Join(gitDir, "refs", "remotes"))
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// mainBranch is the one that a clone began on.
func mainBranch(gitDir string, remotes []string) (name string) {
	for _, remote := range remotes {
		name = cmp.Or(name, pointsTo(filepath.Join(gitDir, "refs", "remotes", remote, "HEAD"), "refs/remotes/"+remote+"/"))
	}
	return name
}

// ahead returns a branch if its last commit was made here, and no remote has had that.
func ahead(gitDir string, remotes []string, branch string) storage.Branch {
	tip := madeHere(lastLine(filepath.Join(gitDir, "logs", "refs", "heads", branch)))
	if tip == "" || slices.ContainsFunc(remotes, func(remote string) bool {
		return mentions(filepath.Join(gitDir, "logs", "refs", "remotes", remote, branch), tip)
	}) {
		return storage.Branch{}
	}
	return storage.Branch{Name: branch, Tip: tip}
}

// beganWith reports whether a commit was the tip of one of a clone's branches when it was made.
func beganWith(gitDir, commit string) bool {
	return mentions(filepath.Join(gitDir, "packed-refs"), commit)
}

func mentions(file, commit string) bool {
	data, _ := os.ReadFile(file)
	return bytes.Contains(data, []byte(commit))
}

// diverged tells two projects that were cloned from one template from two clones of one
// project: each has commits of its own on the same branch.
func diverged(a, b *place) bool {
	return slices.ContainsFunc(a.Ahead[:], func(own storage.Branch) bool {
		return own.Name != "" && slices.ContainsFunc(b.Ahead[:], func(other storage.Branch) bool { return other.Name == own.Name && other.Tip != own.Tip })
	})
}

// worktreesOf lists a repository's linked worktrees, with those that were deleted
// and not yet pruned.
func worktreesOf(gitDir string) (tops []string) {
	entries, _ := os.ReadDir(filepath.Join(gitDir, "worktrees"))
	for _, entry := range entries {
		dir := filepath.Join(gitDir, "worktrees", entry.Name())
		link := filepath.Join(dir, "gitdir")
		dotGit := project.GitDir(link)
		if dotGit == link {
			continue
		}
		// A copy of a repository lists the original's, and a folder may have been used again.
		if owner := project.GitDir(dotGit); owner == dotGit && !project.IsFolder(filepath.Dir(dotGit)) || owner != dotGit && (project.Real(owner) == dir || !project.IsFolder(owner)) {
			tops = append(tops, project.Real(filepath.Dir(dotGit)))
		}
	}
	return tops
}
