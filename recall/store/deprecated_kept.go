package store

import (
	"time"

	"gander/recall/history"
	"gander/recall/internal/convert"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Kept holds what cannot be read again from goose.
//
// Deprecated: use recall.Memory, and its Journal.
type Kept struct{ data *storage.UserData }

// Kept returns the file that the journal is in.
//
// Deprecated: it only fills recall.Memory's field of that name.
func (j *Journal) Kept() *Kept { return &Kept{j.data} }

// OpenKept opens the file in dir. A damaged one is set aside, and replaced by
// one that holds the spare copy's notes and bans; repaired then says so.
//
// Deprecated: use recall.Open.
func OpenKept(dir string) (k *Kept, repaired bool, err error) {
	data, repaired, err := storage.OpenUserData(dir)
	if err != nil {
		return nil, false, err
	}
	return &Kept{data}, repaired, nil
}

// PareKept empties the file in dir of its journal, and reports whether the
// rest is worth keeping.
//
// Deprecated: use recall.Discard.
func PareKept(dir string) (worthKeeping bool, err error) { return storage.ReduceUserData(dir) }

// RemoveKept deletes the file in dir, which must be closed, and its copies.
//
// Deprecated: use recall.Discard.
func RemoveKept(dir string) error { return storage.RemoveUserData(dir) }

// HasKept reports whether dir has the file.
//
// Deprecated: use HasUserData.
func HasKept(dir string) bool { return HasUserData(dir) }

// Ban keeps a session out of the index: everywhere if it was forgotten, or in
// one source if another's copy has superseded it.
//
// Deprecated: use recall.Memory's Forget and Banned.
type Ban struct {
	Source string `json:"source"`
	history.Key
}

// Bans lists every ban.
func (k *Kept) Bans() ([]Ban, error) {
	bans, err := k.data.Bans()
	return convert.Each(bans, func(b storage.Ban) Ban { return Ban{b.Source, history.Key(b.Key)} }), err
}

// AddBans stores bans.
func (k *Kept) AddBans(bans []Ban) error {
	return k.data.AddBans(convert.Each(bans, func(b Ban) storage.Ban { return storage.Ban{Source: b.Source, Key: session.Key(b.Key)} }))
}

// Notes lists every note, newest first.
func (k *Kept) Notes() ([]Note, error) {
	notes, err := k.data.Notes()
	return convert.Each(notes, NoteOf), err
}

// AddNote stores a note and returns it with its id.
func (k *Kept) AddNote(n Note) (Note, error) {
	added, err := k.data.AddNote(storage.Note{Project: n.Project, Text: n.Text, Time: n.Time})
	return NoteOf(added), err
}

// RemoveNote deletes a note.
func (k *Kept) RemoveNote(id int64) error { return k.data.RemoveNote(id) }

// Archive keeps a session that goose has deleted.
func (k *Kept) Archive(r *Record, entries []history.Entry, now time.Time) error {
	return k.data.Archive(r.Model(), history.ModelEntries(entries), now)
}

// Deleted lists the archived sessions that are still readable, newest first.
func (k *Kept) Deleted(now time.Time) ([]Record, error) { return recordsOf(k.data.Deleted(now)) }

// DeletedEntries reads an archived session.
func (k *Kept) DeletedEntries(key history.Key) ([]history.Entry, error) {
	entries, err := k.data.DeletedEntries(session.Key(key))
	return history.EntriesOf(entries), err
}

// Expire drops the archived sessions whose time is up.
func (k *Kept) Expire(now time.Time) error { return k.data.Expire(now) }

// Unarchive drops sessions from the archive.
func (k *Kept) Unarchive(keys []history.Key) error { return k.data.Unarchive(modelKeys(keys)) }

// Journal stores recalls and the latest state of conversations.
func (k *Kept) Journal(recalls []Recall, conversations []Conversation, now time.Time) error {
	return JournalOf(k.data).Write(recalls, conversations, now)
}

// Unquote drops every logged recall and every conversation that is of some
// sessions or quotes them, and all the logged recalls of project. It counts them.
func (k *Kept) Unquote(keys []history.Key, project string) (dropped int64, err error) {
	return k.data.EraseFromJournal(modelKeys(keys), project)
}

// Recalls lists the latest recalls, newest first: all, or those with a hit.
func (k *Kept) Recalls(limit int, onlyHits bool) ([]Recall, error) {
	return JournalOf(k.data).Recalls(limit, onlyHits)
}

// Conversations lists the stored conversations, oldest first.
func (k *Kept) Conversations() ([]Conversation, error) {
	return JournalOf(k.data).Conversations()
}

// RecallsPerDay counts the prompts that got a hit on each of the last days,
// oldest first.
func (k *Kept) RecallsPerDay(now time.Time, days int) ([]int, error) {
	return k.data.RecallsPerDay(now, days)
}

// Flush moves the WAL into the database and empties it.
func (k *Kept) Flush() error { return k.data.Flush() }

// Scrub rewrites the file, so that no page keeps a trace of deleted text.
func (k *Kept) Scrub() error { return k.data.Scrub() }

// Close closes the file.
func (k *Kept) Close() error { return k.data.Close() }
