package ingest

import (
	"slices"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// plan is what a CatchUp has to do.
type plan struct {
	reads   []read
	deleted []*session.Record // gone from their source, and to be archived
	dropped []session.Key     // these and all others that leave the index
	bans    []storage.Ban
}

// read is a session to index.
type read struct {
	source  *source
	head    session.Head
	project string
	earlier *session.Record // to continue from, if any
}

// messages estimates how many the read will meet.
func (r read) messages() int64 {
	if r.earlier != nil {
		return max(0, r.head.Size-r.earlier.Size)
	}
	return r.head.Size
}

// plan compares the catalogue with the sources, for each pending id.
func (in *Ingester) plan(rebuild bool) plan {
	var p plan
	c := in.config.Catalogue
	excluded := c.Exclusion()
	for id := range in.pending {
		var wanted []session.Key
		for _, head := range in.winners(id, &p) {
			project := in.projects.of(head.Dir)
			if head.Ignored || head.Size == 0 || c.Forgotten(head.Key) || excluded(project, head.Dir) {
				continue
			}
			wanted = append(wanted, head.Key)
			r := c.Record(head.Key)
			if rebuild || r != nil && r.Reader != session.Version {
				r = nil
			}
			changed := r == nil || r.Head != head || r.Project != project
			if s := in.source(head.Origin); changed && s.listed {
				p.reads = append(p.reads, read{s, head, project, r})
			}
		}
		for _, r := range c.WithID(id) {
			// EraseExcluded needs an excluded record, to find what quotes it.
			if awaitsErasure := r.Entries > 0 && excluded(r.Project, r.Dir); !awaitsErasure && !slices.Contains(wanted, r.Key) {
				in.planToDrop(r, &p)
			}
		}
	}
	return p
}

func (in *Ingester) planToDrop(r *session.Record, p *plan) {
	s := in.source(r.Origin)
	if s != nil && !s.listed {
		return // nothing is dropped on the word of a source that cannot be read
	}
	p.dropped = append(p.dropped, r.Key)
	// An agent may delete a session's messages just before the session.
	gone := s != nil && (s.heads[r.ID].Key != r.Key || s.heads[r.ID].Size == 0)
	if gone && r.Entries > 0 && !in.config.Catalogue.Forgotten(r.Key) {
		p.deleted = append(p.deleted, r)
	}
}

// winners returns the sessions that have an id. A copy that loses to another
// source's is banned, so that it stays out when the user deletes the winner.
func (in *Ingester) winners(id string, p *plan) []session.Head {
	var winners []session.Head
	for _, s := range in.sources {
		head, ok := s.heads[id]
		ban := storage.Ban{Source: head.Origin.Path, Key: head.Key}
		switch {
		case !ok || in.config.Catalogue.HasBan(ban):
		case slices.ContainsFunc(winners, func(w session.Head) bool { return head.UniqueID || w.Key == head.Key }):
			p.bans = append(p.bans, ban)
		default:
			winners = append(winners, head)
		}
	}
	return winners
}
