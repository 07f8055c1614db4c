// Package resume works out how goose can take up an earlier session.
package resume

import (
	"fmt"
	"strings"

	"gander/recall"
	"gander/recall/history"
	"gander/recall/project"
)

// Start is a folder to start goose in, or "" for the current one, and its arguments.
type Start struct {
	Dir  string
	Args []string
}

// Session resumes a session of a goose store, given as ID or ID@TIME. It needs no
// daemon. Its errors say what to do instead.
func Session(database, ref string) (Start, error) {
	id, _, _ := strings.Cut(ref, "@")
	store := history.NewDatabase(database)
	live, found, err := store.Live(id)
	_ = store.Close() // it was only read
	switch {
	case err != nil:
		return Start{}, fmt.Errorf("cannot read %s: %w", database, err)
	case !found || ref != id && ref != live.Ref():
		return Start{}, fmt.Errorf("session %s is not in goose's sessions.db, so goose cannot resume it: if gander still has it, `gander show %[1]s` prints it and `gander handoff %[1]s` continues from a digest", ref)
	case !project.IsFolder(live.Dir):
		return Start{}, fmt.Errorf("the session's folder, %s, is gone: make it again, or run `gander handoff %s` where the work is now", live.Dir, ref)
	}
	return Start{live.Dir, []string{"session", "--resume", "--session-id", id}}, nil
}

// FromDigest starts a new session, in the old one's folder if that is still there.
func FromDigest(digest recall.Digest, interactive bool) Start {
	start := Start{Args: []string{"run", "-t", digest.Text}}
	if project.IsFolder(digest.Dir) {
		start.Dir = digest.Dir
	}
	if interactive {
		start.Args = append(start.Args, "--interactive")
	}
	return start
}
