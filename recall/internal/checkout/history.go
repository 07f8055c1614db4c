package checkout

import (
	"bytes"
	"context"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gander/recall/project"
)

const (
	// maxCommits is how far back a branch is read.
	maxCommits = 1000
	// maxChanges is how many of one commit's files are kept.
	maxChanges = 500
	gitLimit   = time.Minute
)

// history is what git said of a checkout at one time. It never changes.
type history struct {
	stamp stamp
	// trunk is the branch that the remote leads with, if that is known.
	trunk string
	tips  map[string]string // by branch
	// line is the commits that HEAD has, oldest first.
	line []*commit
	// landed is those, and the trunks' too. None from before horizon was read.
	landed  []*commit
	horizon int64
	// commits also has those of other branches, by hash.
	commits map[string]*commit
	// touching lists the commits of line that changed a path.
	touching   map[string][]*commit
	hasReverts bool
}

type commit struct {
	hash, message string
	time          int64 // the author's, which a rebase keeps
	reverts       string
	changes       []fileChange
}

func (c *commit) subject() string {
	subject, _, _ := strings.Cut(c.message, "\n")
	return subject
}

func (c *commit) made() Made { return Made{Hash: c.hash, Subject: c.subject(), Time: c.time} }

func (c *commit) touches(path string) bool {
	return slices.ContainsFunc(c.changes, func(change fileChange) bool { return change.path == path })
}

// find takes the start of a hash too.
func (h *history) find(hash string) *commit {
	const whole = 40
	if len(hash) >= whole {
		return h.commits[hash]
	}
	for full, c := range h.commits {
		if strings.HasPrefix(full, hash) {
			return c
		}
	}
	return nil
}

// latest returns the last of HEAD's commits that changed a path, or nil.
func (h *history) latest(path string) *commit {
	if commits := h.touching[path]; len(commits) > 0 {
		return commits[len(commits)-1]
	}
	return nil
}

// fileChange is what a commit did to one path.
type fileChange struct {
	path string
	// to is where it was renamed to, or "".
	to string
	// blob names what it then held, or is "" if it was deleted. was is the same for before.
	blob, was string
	lines     int // added and removed
}

// git runs no program that the repository names, takes no lock and fetches nothing.
func (f *followed) git(ctx context.Context, input []string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, gitLimit)
	defer cancel()
	cmd := project.Git(ctx, append([]string{"-C", f.top, "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-c", "log.showSignature=false", "-c", "log.showRoot=true"}, args...)...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "GIT_") }), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1")
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(strings.Join(input, "\n")+"\n"), time.Second
	return cmd.Output()
}

// readHistory reads only the commits that earlier, which may be nil, lacks. What git
// cannot tell is left out.
func readHistory(ctx context.Context, f *followed, earlier *history) *history {
	h := &history{tips: map[string]string{}, commits: map[string]*commit{}, touching: map[string][]*commit{}}
	list := func(tips ...string) []string {
		out, _ := f.git(ctx, tips, "rev-list", "--date-order", "--max-count="+strconv.Itoa(maxCommits), "--stdin")
		return strings.Fields(string(out))
	}
	line := list("HEAD")
	if len(line) == 0 {
		return h
	}
	trunks := list(append(h.readRefs(ctx, f), "HEAD")...)
	wanted := slices.AppendSeq(slices.Concat(line, trunks), maps.Values(h.tips))
	made := f.moves().made
	for _, m := range made[max(0, len(made)-maxCommits):] {
		wanted = append(wanted, m.Hash)
	}
	h.readCommits(ctx, f, wanted, earlier)
	h.line, h.landed = h.inOrder(line), h.inOrder(trunks)
	if len(trunks) == maxCommits && len(h.landed) > 0 {
		h.horizon = h.landed[0].time
	}
	for _, c := range h.line {
		h.hasReverts = h.hasReverts || c.reverts != "" || strings.HasPrefix(c.message, "Revert ") || len(c.changes) > 0 && slices.ContainsFunc(h.touching[c.changes[0].path], c.inverts)
		for _, change := range c.changes {
			h.touching[change.path] = append(h.touching[change.path], c)
		}
	}
	return h
}

func (h *history) inOrder(newestFirst []string) (all []*commit) {
	for _, hash := range slices.Backward(newestFirst) {
		if c := h.commits[hash]; c != nil {
			all = append(all, c)
		}
	}
	return all
}

// readRefs notes each branch's tip, and returns those of the trunks, here and at the remotes.
func (h *history) readRefs(ctx context.Context, f *followed) (trunks []string) {
	patterns := []string{"refs/heads", "refs/remotes/*/HEAD"}
	for _, name := range usualTrunks {
		patterns = append(patterns, "refs/remotes/*/"+name)
	}
	out, _ := f.git(ctx, nil, append([]string{"for-each-ref", "--sort=-committerdate", "--count=" + strconv.Itoa(maxCommits), "--format=%(objectname) %(refname) %(symref:lstrip=3)"}, patterns...)...)
	for line := range strings.Lines(string(out)) {
		fields := append(strings.Fields(line), "", "")
		if name, ok := strings.CutPrefix(fields[1], "refs/heads/"); ok {
			h.tips[name] = fields[0]
		} else if trunks = append(trunks, fields[0]); fields[2] != "" {
			h.trunk = fields[2]
		}
	}
	for _, name := range append([]string{h.trunk}, usualTrunks...) {
		if tip := h.tips[name]; tip != "" {
			trunks = append(trunks, tip)
		}
	}
	return trunks
}

func (h *history) readCommits(ctx context.Context, f *followed, hashes []string, earlier *history) {
	slices.Sort(hashes)
	hashes = slices.DeleteFunc(slices.Compact(hashes), func(hash string) bool {
		if earlier != nil && earlier.commits[hash] != nil {
			h.commits[hash] = earlier.commits[hash]
		}
		return h.commits[hash] != nil
	})
	if len(hashes) == 0 {
		return
	}
	log := []string{"log", "--no-walk=unsorted", "--ignore-missing", "--stdin", "-z", "--format=%x01%H%x00%at%x00%B", "--raw", "--no-abbrev", "--no-ext-diff", "--no-textconv"}
	out, err := f.git(ctx, hashes, append(log, "-M", "--numstat")...)
	if err != nil { // a partial clone lacks the files' old contents
		out, _ = f.git(ctx, hashes, append(log, "-M100%")...)
	}
	for _, c := range parseLog(out) {
		h.commits[c.hash] = c
	}
}

var revertsCommit = regexp.MustCompile(`(?m)^This reverts commit ([0-9a-f]{7,64})`)

// parseLog reads each commit's header, then a line of --raw for each file, and then one
// of --numstat for each in the same order.
func parseLog(out []byte) (all []*commit) {
	const longestMessage = 2 << 10
	next := func() string {
		var field []byte
		field, out, _ = bytes.Cut(out, []byte{0})
		return string(field)
	}
	c, counted := &commit{}, 0
	for len(out) > 0 {
		switch field := strings.TrimLeft(next(), "\n"); {
		case strings.HasPrefix(field, "\x01"):
			c, counted = &commit{hash: field[1:]}, 0
			c.time, _ = strconv.ParseInt(next(), 10, 64)
			message := next()
			if c.message = strings.Clone(message[:min(len(message), longestMessage)]); revertsCommit.MatchString(c.message) {
				c.reverts = revertsCommit.FindStringSubmatch(c.message)[1]
			}
			all = append(all, c)
		case strings.HasPrefix(field, ":"):
			raw := append(strings.Fields(field), "", "", "", "") // two modes, two blobs, a status
			change := fileChange{path: next(), blob: strings.Clone(raw[3]), was: strings.Clone(raw[2])}
			if strings.HasPrefix(raw[4], "R") {
				change.to = next()
			} else if raw[4] == "D" {
				change.blob = ""
			} else if raw[4] == "A" {
				change.was = ""
			}
			if len(c.changes) < maxChanges {
				c.changes = append(c.changes, change)
			}
		case strings.Contains(field, "\t"):
			counts := strings.SplitN(field, "\t", 3)
			if strings.HasSuffix(field, "\t") { // a rename's two names follow
				next()
				next()
			}
			added, _ := strconv.Atoi(counts[0]) // a binary file has no lines
			removed, _ := strconv.Atoi(counts[1])
			if counted++; counted <= len(c.changes) {
				c.changes[counted-1].lines = added + removed
			}
		}
	}
	return all
}
