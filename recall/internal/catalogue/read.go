package catalogue

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"

	"gander/recall/internal/convert"
	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Scope is the projects that a query may see.
type Scope struct {
	Projects []string
	All      bool
}

// Everywhere is the Scope of all projects.
var Everywhere = Scope{All: true}

// Holds reports whether a project is in the scope.
func (s Scope) Holds(project string) bool { return s.All || slices.Contains(s.Projects, project) }

// Sees reports whether a scope has what is on a shelf.
func (c *Catalogue) Sees(scope Scope, shelf session.Shelf) bool {
	return scope.Holds(c.config.Places.Get(shelf.Place).Project) || shelf.Worked != 0 && scope.Holds(c.config.Places.Get(shelf.Worked).Project)
}

// Project is the name that a session's project has now.
func (c *Catalogue) Project(r *session.Record) string {
	return cmp.Or(c.config.Places.Get(r.Worked).Project, c.config.Places.Get(r.Place).Project, r.Root)
}

// ProjectOf is the name of a folder's project.
func (c *Catalogue) ProjectOf(dir string) string {
	return c.config.Places.Get(c.config.Places.Locate(dir)).Project
}

// Shards returns the index of each shelf in a scope that has one.
func (c *Catalogue) Shards(scope Scope) []index.Shard {
	c.mu.RLock()
	defer c.mu.RUnlock()
	var shards []index.Shard
	for shelf, shard := range c.contents.shards {
		if c.Sees(scope, shelf) && !shard.Empty() {
			shards = append(shards, shard)
		}
	}
	return shards
}

// Projects lists those that have a session, in order.
func (c *Catalogue) Projects() []string {
	names := convert.Each(c.Records(), c.Project)
	slices.Sort(names)
	return slices.Compact(names)
}

// Records lists every record, in no order.
func (c *Catalogue) Records() []*session.Record {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.AppendSeq(make([]*session.Record, 0, len(c.contents.byRevision)), maps.Values(c.contents.byRevision))
}

// Record returns a key's record, or nil.
func (c *Catalogue) Record(key session.Key) *session.Record {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.contents.record(key)
}

// WithID returns the records that have an id.
func (c *Catalogue) WithID(id string) []*session.Record {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.Clip(c.contents.byID[id])
}

// Parts returns the records of one session.
func (c *Catalogue) Parts(whole session.Key) []*session.Record {
	return slices.DeleteFunc(slices.Clone(c.WithID(whole.ID)), func(r *session.Record) bool { return r.Whole() != whole })
}

// Entries reads a stored session, with or without its tool outputs, and notes
// any damage.
func (c *Catalogue) Entries(r *session.Record, outputs bool) ([]session.Entry, error) {
	return c.Between(r, 0, math.MaxInt, outputs)
}

// Between is Entries, from one up to another, or for as many of them as there are.
func (c *Catalogue) Between(r *session.Record, from, to int, outputs bool) ([]session.Entry, error) {
	c.mu.RLock()
	file := c.file
	c.mu.RUnlock()
	entries, err := file.Between(r, from, to, outputs)
	if storage.Damaged(err) {
		c.damaged.Store(true)
	}
	if r.Reader != session.Version {
		session.RedactAgain(entries)
	}
	return entries, err
}

// InSource reports whether a record's source still has what was read up to a cursor.
func (c *Catalogue) InSource(r *session.Record, read session.Cursor) bool {
	source := c.config.Sources.Of(r.Origin)
	return source != nil && source.Holds(r.Whole(), read)
}

// Deleted reports whether a record's source is known to have lost it. One that cannot be
// read just now, as when it is locked, has not.
func (c *Catalogue) Deleted(r Readable) bool {
	source := c.config.Sources.Of(r.Origin)
	if r.Archived || source == nil || c.InSource(r.Record, r.Cursor) {
		return r.Archived || source == nil
	}
	_, err := source.Read(context.Background(), r.Head, nil)
	return (err == nil || errors.Is(err, fs.ErrNotExist)) && !c.InSource(r.Record, r.Cursor)
}

// Revision returns a document's record, or nil. It is not checked against its source.
func (c *Catalogue) Revision(doc index.Doc) *session.Record {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.contents.byRevision[doc.ID]
}

// Current returns a document's record, or nil if it is no longer to be recalled.
func (c *Catalogue) Current(doc index.Doc) *session.Record {
	r := c.Revision(doc)
	if r == nil || c.Excludes(r) || c.IsForgotten(r) || !c.InSource(r, r.Cursor) || c.repeated(r) {
		return nil
	}
	return r
}

// Quotable returns a document's record and entries if it may be quoted now.
func (c *Catalogue) Quotable(doc index.Doc, outputs bool) (*session.Record, []session.Entry) {
	r := c.Current(doc)
	if r == nil {
		return nil, nil
	}
	entries, err := c.Entries(r, outputs)
	if err != nil {
		c.config.Log.Warn("reading a stored session", "error", err)
	}
	if len(entries) < max(1, r.Entries) {
		return nil, nil // rewritten just now
	}
	return r, entries
}

// StillQuotable reports whether a quotation, made when a session had been read up
// to a cursor, may be given again. Compaction moves what was said, and keeps it.
func (c *Catalogue) StillQuotable(key session.Key, read session.Cursor) bool {
	r := c.Record(key)
	return r != nil && !c.Excludes(r) && !c.IsForgotten(r) && !c.Muted(r) && (c.InSource(r, read) || r.Compacted > 0 && c.InSource(r, r.Cursor))
}
