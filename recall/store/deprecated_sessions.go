package store

import (
	"gander/recall/history"
	"gander/recall/internal/convert"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// FormatVersion was that of both files in the first release.
//
// Deprecated: each file now has its own. Use CheckVersion.
const FormatVersion = 1

// Record is a stored session without its entries.
//
// Deprecated: use recall.Session.
type Record struct {
	history.Head
	history.Tally
	// Revision is drawn at random for each write. The index names it.
	Revision int64
	// Reader is the version of the reader that read it.
	Reader         int
	Project        string
	Subject        string // the title, or else the start of the first prompt
	Entries        int
	Started, Ended int64
}

// Model converts the record to the model's, for package recall.
func (r *Record) Model() *session.Record {
	return &session.Record{
		Head: r.Head.Model(), Tally: session.Tally(r.Tally), Revision: r.Revision, Reader: r.Reader,
		Root: r.Project, Subject: r.Subject, Entries: r.Entries, Started: r.Started, Ended: r.Ended,
	}
}

func recordsOf(records []session.Record, err error) ([]Record, error) {
	if records == nil {
		return nil, err
	}
	return convert.Each(records, func(r session.Record) Record {
		return Record{history.HeadOf(r.Head), history.Tally(r.Tally), r.Revision, r.Reader, r.Root, r.Subject, r.Entries, r.Started, r.Ended}
	}), err
}

func modelKeys(keys []history.Key) []session.Key {
	return convert.Each(keys, func(key history.Key) session.Key { return session.Key(key) })
}

// Add counts one session.
//
// Deprecated: a recall.Status has the totals.
func (t *Totals) Add(r *Record) { (*session.Totals)(t).Add(r.Model(), false) }

// PeekRecords lists the sessions of a store that no daemon has open.
//
// Deprecated: use recall.StatusAtRest.
func PeekRecords(dir string) ([]Record, error) { return recordsOf(storage.PeekRecords(dir)) }

// Sessions is gander's copy of goose's sessions.
//
// Deprecated: use recall.Memory.
type Sessions struct{ file *storage.Sessions }

// OpenSessions opens the file in dir, creating it if need be.
//
// Deprecated: use recall.Open.
func OpenSessions(dir string) (*Sessions, error) {
	file, err := storage.OpenSessions(dir)
	if err != nil {
		return nil, err
	}
	return &Sessions{file}, nil
}

// RemoveSessions deletes the file in dir, which must be closed.
//
// Deprecated: use recall.Discard.
func RemoveSessions(dir string) error { return storage.RemoveSessions(dir) }

// Records lists every session.
func (s *Sessions) Records() ([]Record, error) { return recordsOf(s.file.Records()) }

// Entries reads a session, with or without its tool outputs.
func (s *Sessions) Entries(r *Record, outputs bool) ([]history.Entry, error) {
	entries, err := s.file.Entries(r.Model(), outputs)
	if err != nil {
		return nil, err
	}
	return append([]history.Entry{}, history.EntriesOf(entries)...), nil
}

// Put stores sessions, all or none.
func (s *Sessions) Put(updates []Update) error {
	return s.file.Put(convert.Each(updates, func(u Update) storage.Update {
		u.encoded.Record = u.Model()
		return u.encoded
	}))
}

// Delete removes sessions.
func (s *Sessions) Delete(keys []history.Key) error { return s.file.Delete(modelKeys(keys)) }

// Flush moves the WAL into the database and empties it.
func (s *Sessions) Flush() error { return s.file.Flush() }

// Scrub rewrites the file, so that no page keeps a trace of deleted text.
func (s *Sessions) Scrub() error { return s.file.Scrub() }

// Close closes the file.
func (s *Sessions) Close() error { return s.file.Close() }

// Page is a run of entries, encoded.
//
// Deprecated: it serves only Sessions.
type Page struct{ _ storage.Page }

// Update is a session, encoded for Put.
//
// Deprecated: it serves only Sessions.
type Update struct {
	*Record
	encoded storage.Update
}

// Encoder compresses sessions. It is not safe for concurrent use.
//
// Deprecated: it serves only Sessions.
type Encoder struct{ encoder storage.Encoder }

// Encode does the costly part of storing a session, outside any transaction.
// Pages that hold only the first unchanged entries are left as they are.
func (en *Encoder) Encode(r *Record, entries []history.Entry, unchanged int) Update {
	return Update{r, en.encoder.Encode(nil, history.ModelEntries(entries), unchanged)}
}

// Compress returns data as a frame with a checksum.
//
// Deprecated: it is plain zstd.
func Compress(data []byte) []byte { return storage.Compress(data) }

// Decompress is the inverse of Compress.
//
// Deprecated: it is plain zstd.
func Decompress(frame []byte) ([]byte, error) { return storage.Decompress(frame) }

// WriteFile replaces one of gander's own files in one step.
//
// Deprecated: nothing outside recall has such a file to write.
func WriteFile(path string, durable bool, data []byte) error {
	return storage.WriteFile(path, durable, data)
}
