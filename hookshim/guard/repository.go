package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Repository is what tells a repository from every other, wherever it is moved.
// It is read from the repository's own files, and runs no git.
type Repository struct {
	// Dir is its git folder, and is empty where there is no repository.
	Dir string
	// File is the file system's number for that folder. A rename keeps it, and a copy does not.
	File uint64
	// Made is when git made the folder, in Unix nanoseconds, or 0 if nothing says.
	Made int64
	// Origin is where it was cloned from or is pushed to, spelled one way: as a host
	// and a path with no credentials, or as a folder.
	Origin string
	// Folder is like File, for the folder that was asked about, with a repository or not.
	// It is 0 where the file system cannot tell that from a later folder.
	Folder uint64
}

// RepositoryAt describes the repository of a main checkout, or a bare one.
func RepositoryAt(root string) Repository {
	var r Repository
	if inode, born := birth(root); born != 0 {
		r.Folder = inode ^ uint64(born)
	}
	for _, dir := range []string{filepath.Join(root, ".git"), filepath.Join(root, ".jj", "repo", "store", "git"), root} {
		dir = pointedTo(dir)
		if _, err := os.Lstat(filepath.Join(dir, "HEAD")); err != nil || dir == root && !isFolder(filepath.Join(dir, "objects")) {
			continue
		}
		inode, born := birth(dir) // an inode alone is soon given again
		r.Dir, r.File, r.Made, r.Origin = dir, inode^uint64(born), born, originOf(dir, root)
		if info, err := os.Stat(filepath.Join(dir, "description")); err == nil { // git writes it once, and a copy may keep its time
			r.Made = info.ModTime().UnixNano()
		}
		if filepath.IsAbs(r.Origin) { // a bare copy on this machine only passes its own origin on
			if further := originOf(r.Origin, r.Origin); further != "" {
				r.Origin = further
			}
		}
		break
	}
	return r
}

// Mark is File and Made, as a rule holds them.
func (r Repository) Mark() string { return fmt.Sprintf("%d-%d", r.File, r.Made) }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// pointedTo follows a file that holds a path, as a worktree's .git does.
func pointedTo(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return path
	}
	link, err := os.ReadFile(path)
	if err != nil {
		return path
	}
	return resolved(absolute(strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")), filepath.Dir(path)))
}

// mainCheckout follows a git worktree or a jj workspace to its repository. ok is
// false for a folder that is not the top of a checkout.
func mainCheckout(dir string) (root string, ok bool) {
	for _, own := range []string{filepath.Join(dir, ".git"), filepath.Join(dir, ".jj", "repo")} {
		if _, err := os.Lstat(own); err != nil {
			continue
		}
		target := pointedTo(own)
		above := filepath.Dir(target)
		if filepath.Base(above) == "worktrees" || filepath.Base(above) == ".jj" {
			return strings.TrimSuffix(filepath.Dir(above), string(filepath.Separator)+".git"), true
		}
		return dir, true
	}
	return "", false
}

// originOf reads the remote called origin from a git folder, or else its first.
func originOf(gitDir, root string) (origin string) {
	config, _ := os.ReadFile(filepath.Join(gitDir, "config")) // no file, no remote
	var section string
	for line := range strings.Lines(string(config)) {
		key, value, _ := strings.Cut(line, "=")
		switch key = strings.ToLower(strings.TrimSpace(key)); {
		case strings.HasPrefix(key, "["):
			section = key
		case key == "url" && strings.HasPrefix(section, "[remote ") && (origin == "" || section == `[remote "origin"]`):
			if origin = spelled(strings.ReplaceAll(strings.Trim(value, " \t\r\n\""), `\\`, `\`), root); section == `[remote "origin"]` {
				return origin
			}
		}
	}
	return origin
}

// spelled gives a remote the same name over https and ssh.
func spelled(remote, root string) string {
	host, path, scp := strings.Cut(remote, ":")
	if rest, ok := strings.CutPrefix(path, "//"); ok {
		host, path, _ = strings.Cut(rest, "/")
		path = "/" + path
	} else if !scp || len(host) == 1 || strings.Contains(host, "/") {
		host, path = "", remote
	}
	if host == "" {
		return strings.TrimSuffix(resolved(absolute(path, root)), string(filepath.Separator)+".git")
	}
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return strings.ToLower(host + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git"))
}
