package catalogue

import (
	"cmp"
	"slices"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Exclusion reports whether a project, or a folder in it, is to be kept out.
type Exclusion func(project, dir string) bool

// Doubts are reasons to keep out what no exclusion is known to cover.
type Doubts struct {
	// Exclusions says that they are not all known. Nothing new is stored.
	Exclusions bool
	// Worktrees says that a repository is excluded. A folder that was gone before it
	// could be looked at may have been its worktree, and is kept out too.
	Worktrees bool
	// Folders says that something is excluded. Another agent's session whose folder is not
	// known may be from there, and is kept out too.
	Folders bool
}

// Exclude says which projects and folders to keep out. Queries obey at once.
func (c *Catalogue) Exclude(excluded Exclusion, doubts Doubts) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excluded, c.doubts = excluded, doubts
}

// Exclusion is what Exclude was last given.
func (c *Catalogue) Exclusion() (Exclusion, Doubts) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.excluded, c.doubts
}

// ExcludedAs returns the path by which a folder in a place is kept out, if it is. That
// may be one that the place has moved from.
func (c *Catalogue) ExcludedAs(id session.Place, dir string) (path string, is bool) {
	excluded, _ := c.Exclusion()
	place := c.config.Places.Get(id)
	if excluded(cmp.Or(place.Path, dir), dir) {
		return dir, true
	}
	for _, path := range place.Paths {
		if excluded(path, path) {
			return path, true
		}
	}
	return "", false
}

// Doubted reports whether a place is kept out only for Doubts.Worktrees.
func (c *Catalogue) Doubted(id session.Place) bool {
	_, doubts := c.Exclusion()
	place := c.config.Places.Get(id)
	if !doubts.Worktrees || !place.Unseen {
		return false
	}
	_, excluded := c.ExcludedAs(id, place.Path)
	return !excluded
}

// Unplaced reports whether a session is kept out for Doubts.Folders.
func (c *Catalogue) Unplaced(head session.Head) bool {
	if head.Dir != "" || session.AgentOf(head.ID) == session.Goose {
		return false
	}
	_, doubts := c.Exclusion()
	return doubts.Folders
}

// ExcludesStay reports whether a stay is to be kept out, for where it was or what it wrote to.
func (c *Catalogue) ExcludesStay(s storage.Stay) bool {
	_, is := c.ExcludedAs(s.Place, s.Dir)
	return is || c.Doubted(s.Place) || slices.ContainsFunc(s.Edited, func(e storage.Edited) bool {
		_, is := c.ExcludedAs(e.Place, e.Root)
		return is
	})
}

// Excludes reports whether a session is to be kept out.
func (c *Catalogue) Excludes(r *session.Record) bool {
	return !c.Reads(session.AgentOf(r.ID)) || c.Unplaced(r.Head) || c.ExcludesStay(storage.Stay{Place: r.Place, Dir: r.Dir, Edited: c.stayOf(r).Edited})
}
