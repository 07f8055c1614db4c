package checkout

import (
	"cmp"
	"slices"
	"strings"
)

// undone returns when HEAD reverted some work, or the merge that brought it, unless it has
// been put back. versions are the commits that held it where it was made.
func (h *history) undone(w Work, branch string, versions []Made) (at int64) {
	var tests []func(*commit) bool
	for _, m := range versions {
		tests = append(tests, h.holds(m, w.Files))
	}
	merged := false
	for _, c := range h.line {
		switch {
		case tests[0](c):
			at = h.reverted(c)
		case slices.ContainsFunc(tests[1:], func(holds func(*commit) bool) bool { return holds(c) }):
			if !slices.ContainsFunc(h.line, tests[0]) { // else it is only a later commit of the branch
				at = h.reverted(c)
			}
		case !merged && c.time >= versions[0].Time && mergesBranch(c.subject(), branch):
			merged, at = true, cmp.Or(at, h.reverted(c))
		}
	}
	return at
}

// reverted returns when a commit was, unless that was itself taken back.
func (h *history) reverted(own *commit) int64 {
	for _, c := range h.line[slices.Index(h.line, own)+1:] {
		named := c.reverts != "" && strings.HasPrefix(own.hash, c.reverts)
		if (named || c.inverts(own) || strings.HasPrefix(c.message, `Revert "`+own.subject()+`"`) && !h.revertsAnother(c)) && h.reverted(c) == 0 {
			return c.time
		}
	}
	return 0
}

// revertsAnother reports whether a revert names a commit that HEAD has. After a rebase
// it does not, and only its subject says which is meant.
func (h *history) revertsAnother(revert *commit) bool {
	return revert.reverts != "" && slices.ContainsFunc(h.line, func(c *commit) bool { return strings.HasPrefix(c.hash, revert.reverts) })
}

// inverts reports whether a commit does nothing but put back what another changed, whatever its message says.
// One that only deletes files is told as that.
func (c *commit) inverts(earlier *commit) bool {
	return slices.EqualFunc(c.changes, earlier.changes, func(own, theirs fileChange) bool {
		return own.blob == theirs.was && own.was == theirs.blob && own.path == theirs.path && own.to == ""
	}) && slices.ContainsFunc(c.changes, func(own fileChange) bool { return own.blob != "" })
}
