package ingest

import (
	"slices"

	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/project"
)

// plan is what a CatchUp has to do.
type plan struct {
	reads   []read
	deleted []*session.Record // gone from their source, and to be archived
	dropped []session.Key     // these and all others that leave the index
	bans    []storage.Ban
	// mayBeBack says that a session has appeared, which the archive may have.
	mayBeBack bool
}

// read is a session to index.
type read struct {
	source *source
	head   session.Head
	// stays and records are as they were. fresh says that the stays are only a first guess.
	stays   []storage.Stay
	records []*session.Record
	fresh   bool
	// replaced says that another project has taken the place of the last stay's.
	replaced bool
	shelf    session.Shelf   // the last stay's
	earlier  *session.Record // to continue from, if any
}

// record returns the one of a key, or nil.
func (r read) record(key session.Key) *session.Record {
	if i := slices.IndexFunc(r.records, func(record *session.Record) bool { return record.Key == key }); i >= 0 {
		return r.records[i]
	}
	return nil
}

// messages estimates how many the read will meet.
func (r read) messages() int64 {
	if r.earlier != nil {
		return max(0, r.head.Size-r.earlier.Size)
	}
	return r.head.Size
}

// plan compares the catalogue with the sources, for each pending id.
func (in *Ingester) plan(survey *places.Survey, rebuild bool) plan {
	var p plan
	c := in.config.Catalogue
	_, doubts := c.Exclusion()
	for id := range in.pending {
		var wanted []session.Key
		for _, head := range in.winners(id, &p) {
			if head.Ignored || head.Size == 0 || c.Forgotten(head.Key) || c.Unplaced(head) {
				continue
			}
			r := in.readOf(survey, head)
			keys, changed := in.compare(survey, &r, rebuild)
			wanted = append(wanted, keys...)
			switch {
			case doubts.Exclusions || !r.source.listed:
			case changed:
				p.reads = append(p.reads, r)
			default:
				survey.SetStays(head.Key, withSeen(r.stays, head, slices.Contains(keys, head.Key)))
			}
			p.mayBeBack = p.mayBeBack || len(r.records) == 0 && !doubts.Exclusions
		}
		for _, r := range c.WithID(id) {
			// Erasing needs an excluded record, to find what quotes it.
			if !slices.Contains(wanted, r.Key) && (r.Entries == 0 || !c.Excludes(r)) {
				in.planToDrop(r, &p)
			}
		}
	}
	return p
}

// readOf gathers what is known of a session, and places one that is new.
func (in *Ingester) readOf(survey *places.Survey, head session.Head) read {
	r := read{source: in.source(head.Origin), head: head, stays: survey.Stays(head.Key), records: in.config.Catalogue.Parts(head.Key)}
	last := r.record(head.Key)
	if r.fresh = r.stays == nil; r.fresh && last != nil {
		r.stays = []storage.Stay{{Dir: last.Dir, Root: last.Root, Place: last.Place}}
	} else if r.fresh {
		r.stays = []storage.Stay{survey.First(head)}
	}
	stay := r.stays[len(r.stays)-1]
	if r.source.partial { // what the last reading found holds until the next
		if head.Dir = stay.Dir; head.Title == "" && last != nil {
			head.Title = last.Title
		}
		r.head = head
	}
	seen := stay.Seen
	if last != nil {
		seen = last.Cursor
	}
	r.shelf = survey.Shelf(stay)
	r.replaced = seen != "" && seen != head.Cursor && stay.Dir == head.Dir && project.IsFolder(head.Dir) && !survey.Together(survey.Locate(head.Dir), stay.Place)
	return r
}

// compare returns the keys of the records that a session should have, and whether it
// has to be read for them.
func (in *Ingester) compare(survey *places.Survey, r *read, rebuild bool) (wanted []session.Key, changed bool) {
	changed = r.replaced || r.stays[len(r.stays)-1].Dir != r.head.Dir
	for i, key := range places.Keys(r.head.Key, r.stays) {
		stay, record := r.stays[i], r.record(key)
		if stay.Forgotten || in.config.Catalogue.ExcludesStay(stay) {
			continue
		}
		wanted = append(wanted, key)
		if rebuild || record == nil || record.Reader != session.Version || record.Dir != stay.Dir {
			changed = true
			continue
		}
		head := r.head
		if head.Key, head.Dir = key, stay.Dir; i > 0 || r.stays[len(r.stays)-1].Crossed {
			head.Title = record.Title // it has none of the session's
		}
		if len(r.stays) == 1 {
			r.earlier = record
		}
		changed = changed || record.Head != head || record.Shelf != survey.Shelf(stay)
	}
	return wanted, changed
}

// withSeen notes how far a session has come in its last stay, if no record will.
func withSeen(stays []storage.Stay, head session.Head, recorded bool) []storage.Stay {
	seen := head.Cursor
	if recorded {
		seen = ""
	}
	if stays[len(stays)-1].Seen != seen {
		stays = slices.Clone(stays)
		stays[len(stays)-1].Seen = seen
	}
	return stays
}

func (in *Ingester) planToDrop(r *session.Record, p *plan) {
	s := in.source(r.Origin)
	if s != nil && !s.listed {
		return // nothing is dropped on the word of a source that cannot be read
	}
	p.dropped = append(p.dropped, r.Key)
	// An agent may delete a session's messages just before the session.
	gone := s != nil && (s.heads[r.ID].Key != r.Whole() || s.heads[r.ID].Size == 0)
	if gone && s.keeping == nil && r.Entries > 0 && !in.config.Catalogue.IsForgotten(r) {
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
