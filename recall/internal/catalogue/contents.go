package catalogue

import (
	"slices"

	"gander/recall/internal/index"
	"gander/recall/internal/session"
	"gander/recall/token"
)

// contents is the records and the index, in memory.
type contents struct {
	byID       map[string][]*session.Record
	byRevision map[uint64]*session.Record
	shards     map[session.Shelf]index.Shard
	unsaved    map[session.Shelf]lag // no query reads it
}

func newContents(records []session.Record) contents {
	c := contents{map[string][]*session.Record{}, map[uint64]*session.Record{}, map[session.Shelf]index.Shard{}, map[session.Shelf]lag{}}
	for i := range records {
		c.add(&records[i])
	}
	return c
}

// add puts a record in place of any of the same key.
func (c contents) add(r *session.Record) {
	c.remove(r.Key)
	c.byID[r.ID] = append(c.byID[r.ID], r)
	c.byRevision[uint64(r.Revision)] = r
}

// remove takes out a key's record and its document, if it has one.
func (c contents) remove(key session.Key) {
	old := c.record(key)
	if old == nil {
		return
	}
	delete(c.byRevision, uint64(old.Revision))
	c.byID[key.ID] = slices.DeleteFunc(slices.Clone(c.byID[key.ID]), func(r *session.Record) bool { return r == old })
	if len(c.byID[key.ID]) == 0 {
		delete(c.byID, key.ID)
	}
	c.shards[old.Shelf] = c.shards[old.Shelf].Without(func(id uint64) bool { return id == uint64(old.Revision) })
	c.touch(old)
}

// touch notes that a record's shelf has changed since its snapshot.
func (c contents) touch(r *session.Record) {
	if c.unsaved[r.Shelf] == nil {
		c.unsaved[r.Shelf] = lag{}
	}
	c.unsaved[r.Shelf][r.Key] = r.Entries
}

func (c contents) record(key session.Key) *session.Record {
	for _, r := range c.byID[key.ID] {
		if r.Key == key {
			return r
		}
	}
	return nil
}

// partBits of a document's Order tell the parts of a session apart, the later the greater.
const partBits = 1<<16 - 1

// Doc is a record as the index knows it.
func Doc(r *session.Record) index.Doc {
	doc := index.Doc{ID: uint64(r.Revision), Order: order(r.Whole()), Started: r.Started, Ended: r.Ended}
	if r.Part {
		doc.Order -= partBits - uint64(r.Created-r.Began)%partBits
	}
	return doc
}

func order(key session.Key) uint64 { return uint64(token.Exact("session", key.Ref())) | partBits }

// Of returns a test of whether a document is some part of a session.
func Of(key session.Key) func(index.Doc) bool {
	own := order(key)
	return func(doc index.Doc) bool { return doc.Order|partBits == own }
}
