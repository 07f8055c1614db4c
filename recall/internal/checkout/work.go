package checkout

import (
	"slices"
	"strings"
	"time"
)

// commitWithin is how long after an edit a commit of its file is taken to hold that edit.
const commitWithin = int64(3 * 24 * time.Hour / time.Second)

// Work is some of a session, up to an entry.
type Work struct {
	Trail
	// Where is the checkout that it ran in, if that is still there.
	Where *Checkout
	// Entry is the last that counts, and Moment its time.
	Entry int
	Moment
	// Files are those that it changed, from the top of its checkout.
	Files []string
}

// branch is the one that HEAD was on, or "". Where the reflog and the session's own
// commands differ, the later holds.
func (w Work) branch() string {
	seen, before := w.at(w.Entry)
	if w.Where != nil {
		if branch, since, ok := w.Where.own.moves().at(w.Moment, w.Where.Branch); ok && (!before || since > seen.time || w.Where.own.moves().renamed[seen.branch]) {
			return branch
		}
	}
	return seen.branch
}

func (w Work) soonBefore(time int64) bool { return !w.follows(time) && time-w.Time <= commitWithin }

// made lists the commits in its checkout's reflog.
func (w Work) made() []Made {
	if w.Where == nil {
		return nil
	}
	return w.Where.own.moves().made
}

// committedOn is the branch that the work went to. People often edit first and branch
// afterwards, so the very next commit decides if it holds the work. holder may be nil.
func (w Work) committedOn(holder *commit) string {
	made := w.made()
	if i := slices.IndexFunc(made, func(m Made) bool { return !w.follows(m.Time) }); i >= 0 && holder != nil && made[i].Hash == holder.hash && made[i].Branch != "" {
		return made[i].Branch
	}
	i := slices.IndexFunc(w.commits, func(own ownCommit) bool { return own.entry >= w.Entry })
	if i >= 0 && len(w.Files) > 0 && w.commits[i].Branch != "" && (w.Where == nil || !w.Where.own.moves().renamed[w.commits[i].Branch]) {
		return w.commits[i].Branch
	}
	return w.branch()
}

// holder finds the commit, on any branch, that took up some work, or nil. It is the one that the
// session made next, or else, of each file's first soon after, the one with most of the files.
func (h *history) holder(w Work) (best *commit) {
	if len(h.commits) == 0 || len(w.Files) == 0 {
		return nil
	}
	for _, own := range w.commits {
		if own.entry >= w.Entry {
			if c := h.find(own.Hash); c != nil && slices.ContainsFunc(w.Files, c.touches) {
				return c
			}
		}
	}
	var local []*commit
	for _, m := range w.made() {
		if w.soonBefore(m.Time) && h.commits[m.Hash] != nil {
			local = append(local, h.commits[m.Hash])
		}
	}
	most := 0
	for _, file := range w.Files {
		candidates := slices.Concat(local, h.touching[file])
		i := slices.IndexFunc(candidates, func(c *commit) bool { return w.soonBefore(c.time) && c.touches(file) })
		if i < 0 {
			continue
		}
		if n := len(slices.DeleteFunc(slices.Clone(w.Files), func(f string) bool { return !candidates[i].touches(f) })); n > most {
			best, most = candidates[i], n
		}
	}
	return best
}

// asAmended is what a commit has become, as long as that still holds some of the work's files.
func (h *history) asAmended(c *commit, w Work) *commit {
	if w.Where == nil {
		return c
	}
	amended := w.Where.own.moves().amended
	for range len(amended) { // at most, since an amend can give the same commit again
		next := h.commits[amended[c.hash]]
		if next == nil || !slices.ContainsFunc(w.Files, next.touches) {
			break
		}
		c = next
	}
	return c
}

// branchWith is for work whose reflog has gone, as a worktree's does with it. It is the only
// branch whose last commit came soon after and changed all the work's files, or "".
func (h *history) branchWith(w Work) (only string) {
	for name, hash := range h.tips {
		tip := h.commits[hash]
		if tip == nil || len(w.Files) == 0 || !w.soonBefore(tip.time) || slices.ContainsFunc(w.Files, func(file string) bool { return !tip.touches(file) }) {
			continue
		}
		if only != "" {
			return ""
		}
		only = name
	}
	return only
}

// firstWith finds the commit of HEAD's that took up the work's edit of a file, or nil.
func (h *history) firstWith(w Work, file string) *commit {
	for _, own := range w.commits {
		for _, c := range h.touching[file] {
			if own.entry >= w.Entry && strings.HasPrefix(c.hash, own.Hash) {
				return c
			}
		}
	}
	if i := slices.IndexFunc(h.touching[file], func(c *commit) bool { return !w.follows(c.time) }); i >= 0 {
		return h.touching[file][i]
	}
	return nil
}
