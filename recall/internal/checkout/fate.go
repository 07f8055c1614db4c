package checkout

import (
	"slices"
	"strings"
)

// Standing is how some work stands to a checkout. The lesser is the nearer.
type Standing int

// The standings.
const (
	Here      Standing = iota // on the checkout's own branch
	Landed                    // on a trunk, merged, or on no branch that is known
	Elsewhere                 // on another branch, of which nothing more is known
	Unmerged
)

// Fate is what has become of some work.
type Fate struct {
	Branch string
	Standing
	// Reverted is when its commit was, or was thrown away by a reset, or 0.
	Reverted int64
}

// Fate judges work from a checkout, which may be nil.
func (c *Checkout) Fate(w Work) Fate {
	h, current := &history{}, false
	if c != nil {
		h, current = c.known()
	}
	own := h.holder(w)
	fate := Fate{Branch: w.committedOn(own), Standing: Landed}
	if fate.Branch == "" && own == nil {
		fate.Branch = h.branchWith(w)
	}
	switch {
	case c != nil && fate.Branch != "" && fate.Branch == c.Branch:
		fate.Standing = Here
	case fate.Branch != "" && !c.IsTrunk(fate.Branch):
		fate.Standing = Elsewhere
	}
	var made []Made
	if fate.Standing == Elsewhere && current {
		made = h.madeOn(w, fate.Branch)
		fate.Standing = h.standing(w, fate.Branch, made)
	}
	if own != nil && fate.Standing != Unmerged && h.hasReverts {
		versions := []Made{own.made()}
		if last := h.asAmended(own, w); last != own {
			versions = append(versions, last.made())
		}
		if len(made) > 0 {
			versions = append(versions, made[len(made)-1]) // which a squash leaves
		}
		fate.Reverted = h.undone(w, fate.Branch, versions)
	}
	if own != nil && fate.Standing < Elsewhere && fate.Reverted == 0 && current {
		fate.Reverted = c.thrownAway(h, own, w.Files)
	}
	return fate
}

// madeOn lists a branch's commits that are known, oldest first.
func (h *history) madeOn(w Work, branch string) (made []Made) {
	for _, own := range w.commits {
		if own.Branch == branch {
			made = append(made, own.Made)
		}
	}
	for _, m := range w.made() {
		if m.Branch == branch {
			made = append(made, m)
		}
	}
	slices.SortStableFunc(made, func(a, b Made) int { return int(a.Time - b.Time) })
	if tip := h.commits[h.tips[branch]]; tip != nil {
		made = append(made, tip.made())
	}
	return made
}

// standing goes by the work's own commit, and by its branch's last, which a squash leaves.
func (h *history) standing(w Work, branch string, made []Made) Standing {
	if len(made) == 0 {
		if slices.ContainsFunc(h.landed, func(c *commit) bool { return c.time >= w.Time && mergesBranch(c.subject(), branch) }) {
			return Landed
		}
		return Elsewhere
	}
	hasLanded := func(m Made) bool { return slices.ContainsFunc(h.landed, h.holds(m, w.Files)) }
	last, first := made[len(made)-1], slices.IndexFunc(made, func(m Made) bool { return m.Time >= w.Time })
	switch landed := hasLanded(last); {
	case landed && len(w.Files) > 0 && first < 0 && last.Time < w.Created:
		return Elsewhere // the edits were never committed
	case landed, first >= 0 && hasLanded(made[first]):
		return Landed
	case last.Time < h.horizon, h.mayBeSquashed(made):
		return Elsewhere
	}
	return Unmerged
}

func mergesBranch(subject, branch string) bool {
	return strings.HasPrefix(subject, "Merge ") && (strings.Contains(subject, "'"+branch+"'") || strings.HasSuffix(subject, "/"+branch))
}

// holds makes a test of whether a commit is another: itself, or rebased, picked or squashed,
// which leave its subject or the contents that it gave some files.
func (h *history) holds(m Made, files []string) func(*commit) bool {
	const tellingSubject = 16
	own := h.find(m.Hash)
	if own != nil {
		m.Time = own.time
	}
	return func(c *commit) bool {
		switch {
		case strings.HasPrefix(c.hash, m.Hash):
			return true
		case c.time < m.Time:
			return false
		case c.time == m.Time && c.subject() == m.Subject:
			return true
		case len(m.Subject) >= tellingSubject && c.reverts == "" && strings.Contains(c.message, m.Subject):
			return own == nil || slices.ContainsFunc(own.changes, func(change fileChange) bool { return c.touches(change.path) })
		}
		return own != nil && c.leavesAs(own, files)
	}
}

// leavesAs reports whether a commit gave the same contents as another did to one of some
// files, or to half of all the other's. One alone could be a lock file that both updated.
func (c *commit) leavesAs(other *commit, files []string) bool {
	const emptyFile = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
	same := 0
	for _, made := range other.changes {
		if made.blob != "" && made.blob != emptyFile && slices.ContainsFunc(c.changes, func(own fileChange) bool { return own.blob == made.blob && own.path == made.path }) {
			if same++; slices.Contains(files, made.path) {
				return true
			}
		}
	}
	return 2*same > len(other.changes)
}

// mayBeSquashed reports whether a later commit changed exactly a branch's files. A squash
// onto files that had changed meanwhile leaves no other trace.
func (h *history) mayBeSquashed(made []Made) bool {
	var paths []string
	for _, m := range made {
		if own := h.find(m.Hash); own != nil {
			for _, change := range own.changes {
				paths = append(paths, change.path)
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return len(paths) > 0 && slices.ContainsFunc(h.landed, func(c *commit) bool {
		return c.time >= made[len(made)-1].Time && len(c.changes) == len(paths) && !slices.ContainsFunc(paths, func(path string) bool { return !c.touches(path) })
	})
}
