package ingest

import (
	"cmp"
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/internal/work"
	"gander/recall/project"
)

// part is what a session said in one stay.
type part struct {
	*session.Record
	log *work.Log
}

// divide works out the stays of a session that has just been read, and returns the parts
// that are to be stored. What it has lost since it was last stored goes to the archive.
func (run *reading) divide(ctx context.Context, r read, s *session.Session) (parts []part, err error) {
	if r.source.partial {
		withoutCopied(r, s)
		run.widen(r, s)
	}
	emptied, err := run.archiveLost(r, s)
	if err != nil {
		return nil, err
	}
	stays := run.follow(ctx, r, s, emptied)
	keys, title := places.Keys(s.Key, stays), s.Title
	if slices.ContainsFunc(stays, func(stay storage.Stay) bool { return stay.Crossed && stay.Entry < len(s.Entries) }) {
		title = "" // it is made from what was said, and may tell of either project
	}
	for i := range stays {
		stay, end := &stays[i], len(s.Entries)
		if i+1 < len(stays) {
			end = stays[i+1].Entry
		}
		record := &session.Record{Head: s.Head, Tally: s.Tally, Root: stay.Root}
		record.Key, record.Dir, record.Title, title = keys[i], stay.Dir, title, ""
		if record.Part = keys[i] != s.Key; record.Part {
			record.Began, record.Tally = s.Created, session.Tally{}
		}
		if len(stays) > 1 {
			record.Messages, record.Compacted = end-stay.Entry, min(max(s.Compacted, stay.Entry), end)-stay.Entry
		}
		log := work.NewLog(record, s.Entries[stay.Entry:end])
		run.noteEdited(stay, log)
		if record.Shelf = run.survey.Shelf(*stay); record.Worked != 0 {
			record.Root = stay.Edited[slices.IndexFunc(stay.Edited, func(e storage.Edited) bool { return e.Place == record.Worked })].Root
			log.Project = record.Root
		}
		if !stay.Forgotten && !run.catalogue.ExcludesStay(*stay) {
			parts = append(parts, part{complete(record, log.Entries), log})
		}
	}
	run.survey.SetStays(s.Key, withSeen(stays, s.Head, len(parts) > 0 && !parts[len(parts)-1].Part))
	return parts, nil
}

func complete(r *session.Record, entries []session.Entry) *session.Record {
	r.Revision, r.Reader, r.Subject, r.Entries = rand.Int64(), session.Version, subject(r.Title, entries), len(entries)
	r.Started, r.Ended = 0, 0
	for _, e := range entries {
		if e.Time > 0 {
			r.Started, r.Ended = min(cmp.Or(r.Started, e.Time), e.Time), max(r.Ended, e.Time)
		}
	}
	r.Started, r.Ended = cmp.Or(r.Started, r.Created), cmp.Or(r.Ended, r.Created)
	return r
}

// noteEdited adds the repositories, and the excluded folders, that a stay in a plain folder
// has written to: below it, or from the home folder anywhere.
func (run *reading) noteEdited(stay *storage.Stay, log *work.Log) {
	if place := run.survey.Get(stay.Place); place.File != 0 || place.Absorbed || place.Gone {
		return
	}
	above, home := project.Real(stay.Dir), project.Real(run.survey.Home())
	for i := range log.Entries {
		for _, name := range log.Edits(i) {
			if rest, ok := strings.CutPrefix(name, "~/"); ok {
				name = filepath.Join(home, rest)
			} else if !filepath.IsAbs(name) {
				name = filepath.Join(above, name)
			}
			dir := filepath.Dir(name)
			below := project.Within(dir, above)
			if !below && above != home || slices.ContainsFunc(stay.Edited, func(e storage.Edited) bool { return project.Within(dir, e.Root) }) {
				continue
			}
			edited := run.survey.Repository(dir)
			if _, excluded := run.catalogue.ExcludedAs(0, dir); excluded && below {
				edited.Root = dir
			}
			if edited.Root != "" && edited.Place != stay.Place {
				stay.Edited = append(slices.Clip(stay.Edited), edited)
			}
		}
	}
}
