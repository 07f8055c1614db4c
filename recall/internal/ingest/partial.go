package ingest

import (
	"slices"

	"gander/recall/internal/session"
	"gander/recall/project"
)

// widen takes a session that has only changed to a folder below for one that has not moved,
// unless that folder is another repository or is excluded.
func (run *reading) widen(r read, s *session.Session) {
	var known []string
	for _, stay := range r.stays {
		known = append(known, stay.Dir)
	}
	same := func(dir string) string {
		nearest := ""
		for _, above := range known {
			if len(above) > len(nearest) && project.Within(dir, above) {
				nearest = above
			}
		}
		if dir == nearest {
			return dir
		}
		if _, excluded := run.catalogue.ExcludedAs(0, dir); nearest != "" && !excluded && run.survey.Repository(dir).Place == run.survey.Repository(nearest).Place {
			return nearest
		}
		known = append(known, dir)
		return dir
	}
	for i := range s.Sightings {
		s.Sightings[i].Dir = same(s.Sightings[i].Dir)
	}
	s.Dir = same(s.Dir)
}

// withoutCopied keeps a fork to its own turns once its original has gone, and its source can
// no longer tell them. The original may have been kept, or forgotten.
func withoutCopied(r read, s *session.Session) {
	i := slices.IndexFunc(r.records, func(record *session.Record) bool { return record.Dir == r.stays[0].Dir && record.Entries > 0 })
	if i < 0 || s.Unchanged > 0 || r.stays[0].Forgotten {
		return
	}
	began := slices.MinFunc(r.records, func(a, b *session.Record) int { return int(a.Started - b.Started) }).Started
	own := slices.IndexFunc(s.Entries, func(e session.Entry) bool { return e.Kind == session.User && e.Time == began })
	if own > 0 && s.Entries[own-1].Kind != session.User && s.Entries[0].Time < began {
		s.Drop(own)
	}
}
