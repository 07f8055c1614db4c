package recall

import (
	"slices"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
)

// catalogue adds a record, in place of any of the same key. mu must be held.
func (m *Memory) catalogue(r *store.Record) {
	m.uncatalogue(r.Key)
	m.records[r.ID] = append(m.records[r.ID], r)
	m.revisions[uint64(r.Revision)] = r
}

// uncatalogue removes a key's record, if it has one. mu must be held.
func (m *Memory) uncatalogue(key history.Key) {
	old := m.record(key)
	if old == nil {
		return
	}
	delete(m.revisions, uint64(old.Revision))
	m.records[key.ID] = slices.DeleteFunc(slices.Clone(m.records[key.ID]), func(r *store.Record) bool { return r == old })
	if len(m.records[key.ID]) == 0 {
		delete(m.records, key.ID)
	}
	m.shards[old.Project] = m.shards[old.Project].Without(func(id uint64) bool { return id == uint64(old.Revision) })
	m.unsaved[old.Project]++
}

// record finds a key's record. mu or writing must be held.
func (m *Memory) record(key history.Key) *store.Record {
	for _, r := range m.records[key.ID] {
		if r.Key == key {
			return r
		}
	}
	return nil
}

// Scope is the projects that a query may see.
type Scope struct {
	Projects []string `json:"projects,omitempty"`
	All      bool     `json:"all,omitempty"`
}

func (s Scope) holds(project string) bool { return s.All || slices.Contains(s.Projects, project) }

func (m *Memory) shardsOf(scope Scope) []index.Shard {
	m.mu.RLock()
	defer m.mu.RUnlock()
	var shards []index.Shard
	for project, shard := range m.shards {
		if scope.holds(project) && !shard.Empty() {
			shards = append(shards, shard)
		}
	}
	return shards
}

// recordOf returns a document's record, or nil if it has since been dropped.
func (m *Memory) recordOf(doc index.Doc) *store.Record {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if r := m.revisions[doc.ID]; r != nil && !m.isExcluded(r) {
		return r
	}
	return nil
}

// current reports whether goose still has what a record was read from.
func (m *Memory) current(head history.Head) bool {
	s := m.source(head.Source)
	return s != nil && s.Holds(head)
}

// quotable returns a document's record and entries if it may be quoted now.
func (m *Memory) quotable(doc index.Doc, outputs bool) (*store.Record, []history.Entry) {
	r := m.recordOf(doc)
	if r == nil || !m.current(r.Head) {
		return nil, nil
	}
	entries, err := m.entries(r, outputs)
	if err != nil {
		m.config.Log.Warn("reading a stored session", "error", err)
	}
	if len(entries) < max(1, r.Entries) {
		return nil, nil // rewritten just now
	}
	return r, entries
}

// Banned reports whether the user has had a session forgotten.
func (m *Memory) Banned(key history.Key) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.bans[store.Ban{Key: key}] || m.bans[store.Ban{Key: history.Key{ID: key.ID, Created: anyTime}}]
}

// anyTime bans a legacy session whatever its creation time, which goose
// changes when it imports one. goose never gives out a legacy id again.
const anyTime = -1
