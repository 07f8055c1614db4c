package ingest

import (
	"context"
	"slices"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/internal/work"
)

const (
	// A shorter session is simply indexed again, which keeps it in one piece.
	longSession = 192
	// lookBack is how many entries a new one can change the terms of: a failure
	// is marked by a pass up to 40 later, and unmarked up to 40 after that.
	lookBack = 80
	// contextPrompts is how many prompts back a correction's terms can depend on.
	contextPrompts = 4
)

// resumed is a stored session that its source is to go on from.
type resumed struct {
	// session has empty entries in place of the first from, which have not been read.
	session *session.Session
	from    int
	// stored are the others. They stay as they are, whatever the source does.
	stored []session.Entry
}

// resume reads a record's entries, from some on. Its session is nil if there is nothing to go on from.
func (run *reading) resume(record *session.Record, from int) (resumed, error) {
	const room = 64
	if record == nil {
		return resumed{}, nil
	}
	stored, err := run.catalogue.Between(record, from, record.Entries, true)
	if err != nil || from+len(stored) != record.Entries {
		return resumed{}, err
	}
	entries := append(make([]session.Entry, from, record.Entries+room), stored...)
	return resumed{&session.Session{Head: record.Head, Tally: record.Tally, Entries: entries}, from, stored}, nil
}

// grewFrom returns the first entry that differs, if the session has only gained entries, and results of its calls.
func (r resumed) grewFrom(s *session.Session) (changed int, ok bool) {
	changed = r.from + len(r.stored)
	if r.session == nil || s.Unchanged == 0 || s.Unchanged < r.from || len(s.Entries) < changed {
		return 0, false
	}
	for i := changed - 1; i >= s.Unchanged; i-- {
		before, now := r.stored[i-r.from], s.Entries[i]
		if before == now {
			continue
		} else if before.Kind.Talk() || before.Status != session.Pending || before.Kind != now.Kind || before.Text != now.Text {
			return 0, false
		}
		changed = i
	}
	return changed, true
}

// mayGrow reports whether it is worth reading only the end of a session.
func (r read) mayGrow() bool {
	return r.earlier != nil && r.earlier.Entries >= longSession && !r.fresh && !r.replaced && r.earlier.Shelf == r.shelf && r.earlier.Dir == r.head.Dir
}

// grow stores and indexes only the end of a session that has grown where it was. If there
// is more to it than that, it stores nothing, and returns the whole session if it can.
func (run *reading) grow(ctx context.Context, r read) (done bool, whole *session.Session, err error) {
	earlier, err := run.resume(r.earlier, max(0, r.earlier.Entries-session.ResultWindow))
	if err != nil || earlier.session == nil {
		return false, nil, err
	}
	s, unreadable := r.from(ctx, earlier.session)
	switch {
	case unreadable != nil || s.Unchanged > 0 && s.Unchanged < earlier.from:
		return false, nil, nil // reading it whole will meet that error again, and report it
	case s.Unchanged == 0:
		return false, s, nil
	}
	changed, grew := earlier.grewFrom(s)
	if !grew || !run.staysPut(r, s, changed) {
		changed, whole = 0, s
	}
	from, err := run.readBack(r.earlier, s.Entries, earlier.from, changed)
	if err != nil || from < 0 {
		return false, nil, err
	} else if whole != nil {
		return false, whole, nil
	}
	record := *r.earlier
	record.Head, record.Tally = s.Head, s.Tally
	complete(&record, s.Entries[from:])
	record.Title, record.Subject, record.Entries = r.earlier.Title, r.earlier.Subject, len(s.Entries)
	record.Started, record.Ended = min(record.Started, r.earlier.Started), max(record.Ended, r.earlier.Ended)

	x := newIndexer(false) // the batch's may hold other sessions
	growth := x.addEnd(&record, work.NewLog(&record, s.Entries[from:]), from, changed)
	growth.Was = uint64(r.earlier.Revision)
	defer run.health.advance(1)
	return true, nil, run.catalogue.Grow(x.encoder.Append(&record, s.Entries, changed), growth)
}

// staysPut reports whether a session's new entries leave its title, its folder and its project as they were.
func (run *reading) staysPut(r read, s *session.Session, changed int) bool {
	if r.source.partial {
		run.widen(r, s)
	}
	stay := r.stays[0]
	run.noteEdited(&stay, work.NewLog(r.earlier, s.Entries[changed:]))
	elsewhere := func(at session.Sighting) bool { return !sameFolder(at.Dir, stay.Dir) }
	return (s.Title == r.earlier.Title || stay.Crossed) && s.Dir == stay.Dir && !slices.ContainsFunc(s.Sightings, elsewhere) &&
		len(stay.Edited) == len(r.stays[0].Edited) && stay.Seen == ""
}

// readBack fills in the entries before from, as far as the terms and the page of a changed one
// depend on them. It returns the first that it has, or -1 if the store has changed.
func (run *reading) readBack(record *session.Record, entries []session.Entry, from, changed int) (int, error) {
	enough := func() bool {
		prompts := 0
		for i := changed - 1; i >= from && prompts < contextPrompts; i-- {
			if entries[i].Kind == session.User {
				prompts++
			}
		}
		return prompts == contextPrompts && changed-from > max(2*lookBack, storage.PageEntries)
	}
	for step := storage.PageEntries; from > 0 && !enough(); step *= 2 {
		before, err := run.catalogue.Between(record, max(0, from-step), from, true)
		if err != nil || len(before) != min(from, step) {
			return -1, err
		}
		from -= copy(entries[from-len(before):], before)
	}
	return from, nil
}
