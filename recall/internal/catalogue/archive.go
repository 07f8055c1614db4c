package catalogue

import (
	"cmp"
	"fmt"
	"slices"

	"gander/recall/internal/session"
)

// Readable is a session that can be shown: one that is indexed, or one that its
// agent has deleted and that is still in the archive.
type Readable struct {
	*session.Record
	Archived bool
}

// Archive keeps a copy of a session that its agent has deleted.
func (c *Catalogue) Archive(r *session.Record) error {
	entries, err := c.Entries(r, true)
	if err != nil {
		return err
	}
	return c.config.UserData.Archive(r, entries, c.config.Now())
}

// Select lists the readable sessions that pick accepts: the indexed ones first,
// and the newest first among those.
func (c *Catalogue) Select(pick func(*session.Record) bool) ([]Readable, error) {
	archived, err := c.config.UserData.Deleted(c.config.Now())
	var all []Readable
	for _, r := range c.Records() {
		if r.Entries > 0 && pick(r) {
			all = append(all, Readable{r, false})
		}
	}
	slices.SortFunc(all, func(a, b Readable) int { return cmp.Compare(b.Created, a.Created) })
	for i := range archived {
		if r := &archived[i]; pick(r) && !slices.ContainsFunc(all, func(other Readable) bool { return other.Key == r.Key }) {
			all = append(all, Readable{r, true})
		}
	}
	return all, err
}

// LookUp finds the sessions that an id, or an id and creation time, may mean.
// Finding none is an error.
func (c *Catalogue) LookUp(ref string, scope Scope) ([]Readable, error) {
	all, err := c.Select(func(r *session.Record) bool { return (r.ID == ref || r.Ref() == ref) && scope.Holds(r.Project) })
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("there is no session %.80q: `gander search` shows ids", ref)
	}
	return all, err
}

// Read returns all of a session's entries.
func (c *Catalogue) Read(r Readable) ([]session.Entry, error) {
	if r.Archived {
		return c.config.UserData.DeletedEntries(r.Key)
	}
	return c.Entries(r.Record, true)
}
