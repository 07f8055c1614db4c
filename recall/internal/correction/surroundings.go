package correction

import (
	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/internal/work"
)

// surroundings reads only as much of a stored session as some of its messages need.
type surroundings struct {
	catalogue *catalogue.Catalogue
	record    *session.Record
	// entries are those read last, which begin at from.
	entries []session.Entry
	from    int
}

// of returns a message with the request and the exchange before it, the exchange after, and
// the next message. from is the first of those in the session.
func (s *surroundings) of(message int) (log *work.Log, from int, ok bool) {
	for reach := storage.PageEntries / 2; ; reach *= 4 {
		if at := message - s.from; at >= 0 && at < len(s.entries) {
			all := &work.Log{Entries: s.entries}
			first, end := exchangeBefore(all, at).from-1, exchangeAfter(all, at).to
			if (first >= 0 || s.from == 0) && (end < len(s.entries) || s.from+end >= s.record.Entries) {
				return work.NewLog(s.record, s.entries[max(first, 0):min(end+1, len(s.entries))]), s.from + max(first, 0), true
			}
		}
		to := min(message+reach, s.record.Entries)
		var err error
		s.from = max(0, message-reach)
		if s.entries, err = s.catalogue.Between(s.record, s.from, to, false); err != nil || s.from+len(s.entries) < max(to, message+1) {
			return nil, 0, false
		}
	}
}
