// Package notes holds what the user has asked to be remembered.
package notes

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// maxNote is the longest note, which leaves room in the brief for another.
const maxNote = 800

// Book serves the stored notes from memory. It is safe for concurrent use.
type Book struct {
	data *storage.UserData
	now  func() time.Time

	mu    sync.RWMutex
	notes []storage.Note
}

// Open reads the notes.
func Open(data *storage.UserData, now func() time.Time) (*Book, error) {
	b := &Book{data: data, now: now}
	return b, b.reload()
}

func (b *Book) reload() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	notes, err := b.data.Notes()
	if err == nil {
		b.notes = notes
	}
	return err
}

// For lists the notes that apply to some projects, newest first.
func (b *Book) For(holds func(project string) bool) []storage.Note {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.DeleteFunc(slices.Clone(b.notes), func(n storage.Note) bool { return n.Project != "" && !holds(n.Project) })
}

func (b *Book) find(matches func(storage.Note) bool) (storage.Note, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if i := slices.IndexFunc(b.notes, matches); i >= 0 {
		return b.notes[i], true
	}
	return storage.Note{}, false
}

// Get finds a note by its id.
func (b *Book) Get(id int64) (storage.Note, bool) {
	return b.find(func(n storage.Note) bool { return n.ID == id })
}

// Add stores a note, redacted, for a project or, with none, for all. Saying the
// same thing again returns the note that is there.
func (b *Book) Add(project, text string) (storage.Note, error) {
	text = strings.TrimSpace(prose.Printable(text))
	if text == "" {
		return storage.Note{}, errors.New("the note is empty")
	}
	if len(text) > maxNote {
		return storage.Note{}, fmt.Errorf("the note is %d bytes and the limit is %d: shorten it, or put long guidance in the project's AGENTS.md", len(text), maxNote)
	}
	text = session.Clean(text, 2*maxNote)
	if same, ok := b.find(func(n storage.Note) bool { return n.Project == project && n.Text == text }); ok {
		return same, nil
	}
	note, err := b.data.AddNote(storage.Note{Project: project, Text: text, Time: b.now().Unix()})
	return note, errors.Join(err, b.reload())
}

// Remove deletes a note, and returns it.
func (b *Book) Remove(id int64) (storage.Note, error) {
	note, ok := b.Get(id)
	if !ok {
		return note, fmt.Errorf("there is no note %d: `gander remember --list --all` shows them", id)
	}
	return note, errors.Join(b.data.RemoveNote(id), b.reload())
}

// RemoveProject deletes a project's own notes, and counts them.
func (b *Book) RemoveProject(project string) (removed int, err error) {
	for {
		note, ok := b.find(func(n storage.Note) bool { return n.Project == project })
		if !ok {
			return removed, nil
		}
		if _, err := b.Remove(note.ID); err != nil {
			return removed, err
		}
		removed++
	}
}
