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
	shards     map[string]index.Shard // by project
	unsaved    map[string]int         // by project, the changes that its snapshot lacks; no query reads it
}

func newContents(records []session.Record) contents {
	c := contents{map[string][]*session.Record{}, map[uint64]*session.Record{}, map[string]index.Shard{}, map[string]int{}}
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
	c.shards[old.Project] = c.shards[old.Project].Without(func(id uint64) bool { return id == uint64(old.Revision) })
	c.unsaved[old.Project]++
}

func (c contents) record(key session.Key) *session.Record {
	for _, r := range c.byID[key.ID] {
		if r.Key == key {
			return r
		}
	}
	return nil
}

// Doc is a record as the index knows it.
func Doc(r *session.Record) index.Doc {
	return index.Doc{ID: uint64(r.Revision), Order: Order(r.Key), Started: r.Started, Ended: r.Ended}
}

// Order stands for a key in the index.
func Order(key session.Key) uint64 { return uint64(token.Exact("session", key.Ref())) }
