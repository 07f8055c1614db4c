package catalogue

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gander/recall/internal/session"
)

// Readable is a session that can be shown: one that is indexed, or one that its
// agent has deleted and that is still in the archive.
type Readable struct {
	*session.Record
	Archived bool
}

// IsCleared reports whether an archived record is text that was taken out of a session
// that went on. No cursor leads to it.
func IsCleared(r *session.Record) bool { return r.Part && r.Cursor == "" }

// Archive keeps a copy of a session that its agent has deleted.
func (c *Catalogue) Archive(r *session.Record) error {
	entries, err := c.Entries(r, true)
	if err != nil {
		return err
	}
	return c.archive(*r, entries, c.config.Now())
}

// ArchiveCleared keeps entries that a session has lost.
func (c *Catalogue) ArchiveCleared(r *session.Record, lost []session.Entry) error {
	return c.archive(cleared(*r), lost, c.config.Now())
}

func cleared(r session.Record) session.Record {
	r.Part, r.Began, r.Cursor = true, r.Whole().Created, ""
	return r
}

func (c *Catalogue) archive(r session.Record, entries []session.Entry, at time.Time) (err error) {
	if r.Part {
		r.Key, err = c.archiveKey(r)
	}
	if err = cmp.Or(err, c.config.Places.Save()); err != nil {
		return err
	}
	return c.config.UserData.Archive(&r, entries, at)
}

// archiveKey finds a part a key from just before its session's, which no later session
// can have. One that was archived before a crash gets the same again.
func (c *Catalogue) archiveKey(r session.Record) (session.Key, error) {
	archived, err := c.config.UserData.Deleted(c.config.Now())
	key := r.Whole()
	for key.Created--; ; key.Created-- {
		i := slices.IndexFunc(archived, func(a session.Record) bool { return a.Key == key })
		if i < 0 && c.Record(key) == nil || i >= 0 && archived[i].Whole() == r.Whole() && archived[i].Cursor == r.Cursor &&
			archived[i].Started == r.Started && archived[i].Ended == r.Ended && archived[i].Subject == r.Subject && archived[i].Dir == r.Dir {
			return key, err
		}
	}
}

// Unarchive takes out the sessions that have come back, as when their store was only
// missing for a moment. holds reports whether one has, and with all that was archived.
func (c *Catalogue) Unarchive(holds func(*session.Record) (back, whole bool)) error {
	archived, err := c.config.UserData.Deleted(c.config.Now())
	for _, r := range archived {
		if IsCleared(&r) || err != nil {
			continue
		}
		if back, whole := holds(&r); back && whole {
			err = c.config.UserData.Unarchive([]session.Key{r.Key})
			c.owesScrub.Store(c.owesScrub.Load() || c.Excludes(&r))
		} else if part := cleared(r); back {
			if part.Key, err = c.archiveKey(part); err == nil {
				err = c.config.UserData.Refile(r.Key, &part)
			}
		}
	}
	return err
}

// Select lists the readable sessions that pick accepts: the indexed ones first,
// and among those the newest session, and its latest part.
func (c *Catalogue) Select(pick func(*session.Record) bool) ([]Readable, error) {
	archived, err := c.config.UserData.Deleted(c.config.Now())
	var all []Readable
	for _, r := range c.Records() {
		if r.Entries > 0 && pick(r) && !c.IsForgotten(r) {
			all = append(all, Readable{r, false})
		}
	}
	slices.SortFunc(all, func(a, b Readable) int { return latestFirst(a.Record, b.Record) })
	slices.SortFunc(archived, func(a, b session.Record) int { return latestFirst(&a, &b) })
	for i := range archived {
		if r := &archived[i]; pick(r) && !slices.ContainsFunc(all, func(other Readable) bool { return other.Key == r.Key }) {
			all = append(all, Readable{r, true})
		}
	}
	return all, err
}

func latestFirst(a, b *session.Record) int {
	if a.Whole() == b.Whole() && a.Part != b.Part {
		if a.Part {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(b.Whole().Created, a.Whole().Created), cmp.Compare(b.Ended, a.Ended), cmp.Compare(a.Created, b.Created))
}

// LookUp finds the sessions that an id, or an id and creation time, may mean. Of another
// agent's id, any start that is unique will do. Finding none is an error.
func (c *Catalogue) LookUp(ref string, scope Scope) ([]Readable, error) {
	all, err := c.Select(func(r *session.Record) bool {
		return strings.HasPrefix(ref, r.ID) && (r.ID == ref || r.Ref() == ref || r.Whole().Ref() == ref) && c.Sees(scope, r.Shelf)
	})
	if err == nil && len(all) == 0 {
		all, err = c.Select(func(r *session.Record) bool { return session.Abbreviates(ref, r.ID) && c.Sees(scope, r.Shelf) })
		if i := slices.IndexFunc(all, func(r Readable) bool { return r.ID != all[0].ID }); i >= 0 {
			return nil, fmt.Errorf("%.80q is the start of several ids, such as %s and %s: type more of it", ref, all[0].ID, all[i].ID)
		}
	}
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("there is no session %.80q: `gander search` shows ids", ref)
	}
	return all, err
}

// Read returns all of a session's entries.
func (c *Catalogue) Read(r Readable) ([]session.Entry, error) {
	return c.ReadBetween(r, 0, math.MaxInt)
}

// Length is how many entries a session has. The archive keeps no count.
func (c *Catalogue) Length(r Readable) (int, error) {
	if !r.Archived {
		return r.Entries, nil
	}
	entries, err := c.Read(r)
	return len(entries), err
}

// ReadBetween returns a session's entries from one up to another, or as many of them as there are.
func (c *Catalogue) ReadBetween(r Readable, from, to int) ([]session.Entry, error) {
	if !r.Archived {
		return c.Between(r.Record, from, to, true)
	}
	entries, err := c.config.UserData.DeletedEntries(r.Key)
	return entries[min(from, len(entries)):min(to, len(entries))], err
}
