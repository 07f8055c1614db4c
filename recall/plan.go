package recall

import (
	"slices"

	"gander/recall/history"
	"gander/recall/store"
)

// plan is what a CatchUp has to do.
type plan struct {
	reads   []read
	deleted []*store.Record // gone from goose, and to be archived
	dropped []history.Key   // these and all others that leave the index
	bans    []store.Ban
}

// read is a session to index.
type read struct {
	head    history.Head
	project string
	earlier *store.Record // to continue from, if any
}

// rows estimates how many messages a read will meet.
func (r read) rows() int64 {
	const bytesPerLine = 1000
	switch {
	case r.head.Legacy:
		return r.head.Cursor.Rows / bytesPerLine
	case r.earlier != nil:
		return max(0, r.head.Cursor.Rows-r.earlier.Cursor.Rows)
	}
	return r.head.Cursor.Rows
}

func (m *Memory) plan(rebuild bool) plan {
	var p plan
	m.mu.RLock()
	excluded := m.excluded
	m.mu.RUnlock()
	for id := range m.pending {
		present, wanted := m.winners(id, &p), []history.Key(nil)
		for _, head := range present {
			project := m.projectOf(head.Dir)
			if head.Ignored || head.Cursor.Rows == 0 || m.Banned(head.Key) || excluded(project, head.Dir) {
				continue
			}
			wanted = append(wanted, head.Key)
			r := m.record(head.Key)
			if rebuild || r != nil && r.Reader != history.Version {
				r = nil
			}
			changed := r == nil || r.Head != head || r.Project != project
			if changed && m.source(head.Source).listed {
				p.reads = append(p.reads, read{head, project, r})
			}
		}
		for _, r := range m.records[id] {
			s := m.source(r.Source)
			if slices.Contains(wanted, r.Key) || s != nil && !s.listed {
				continue // nothing is dropped on the word of a source that cannot be read
			}
			if r.Entries > 0 && excluded(r.Project, r.Dir) {
				continue // EraseExcluded needs the record to find what quotes it
			}
			p.dropped = append(p.dropped, r.Key)
			// goose deletes a session's rows just before the session, or clears them.
			gone := s != nil && (s.heads[id].Key != r.Key || s.heads[id].Cursor.Rows == 0)
			if gone && r.Entries > 0 && !m.Banned(r.Key) {
				p.deleted = append(p.deleted, r)
			}
		}
	}
	return p
}

// winners returns the sessions that have an id. A copy that loses to another
// source's is banned, so that it stays out when the user deletes the winner.
func (m *Memory) winners(id string, p *plan) []history.Head {
	var winners []history.Head
	for _, s := range m.sources {
		head, ok := s.heads[id]
		ban := store.Ban{Source: s.Path(), Key: head.Key}
		switch {
		case !ok || m.bans[ban]:
		case slices.ContainsFunc(winners, func(w history.Head) bool { return head.Legacy || w.Key == head.Key }):
			p.bans = append(p.bans, ban)
		default:
			winners = append(winners, head)
		}
	}
	return winners
}
