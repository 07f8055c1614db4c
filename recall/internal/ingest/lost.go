package ingest

import (
	"slices"

	"gander/recall/internal/places"
	"gander/recall/internal/session"
)

// archiveLost keeps what /clear, or the editing of a prompt, has taken out of a session.
// emptied says that even its first prompt has gone.
func (run *reading) archiveLost(r read, s *session.Session) (emptied bool, err error) {
	for _, old := range r.records {
		if s.Unchanged > 0 || old.Entries == 0 || old.Origin != s.Origin || run.catalogue.InSource(old, old.Cursor) || run.catalogue.Excludes(old) {
			continue
		}
		entries, err := run.catalogue.Entries(old, true)
		if err != nil {
			return false, err
		}
		// Another version may have read the same prompt into other text.
		from := firstLost(entries, s.Entries, old.Reader == session.Version)
		if from < 0 {
			continue
		}
		lost := *old
		if from > 0 {
			lost.Title = ""
		}
		if err := run.catalogue.ArchiveCleared(complete(&lost, entries[from:]), entries[from:]); err != nil {
			return false, err
		}
		emptied = emptied || from == 0 && old.Key == places.Keys(s.Key, r.stays)[0]
	}
	return emptied, nil
}

// firstLost returns the first prompt of before that now lacks, or -1.
func firstLost(before, now []session.Entry, byText bool) int {
	said := func(e session.Entry) session.Entry {
		if !byText {
			e.Text = ""
		}
		return e
	}
	kept := map[session.Entry]bool{}
	for _, e := range now {
		if e.Kind == session.User {
			kept[said(e)] = true
		}
	}
	return slices.IndexFunc(before, func(e session.Entry) bool { return e.Kind == session.User && !kept[said(e)] })
}
