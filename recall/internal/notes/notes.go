// Package notes holds what the user has asked to be remembered.
package notes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"gander/recall/internal/convert"
	"gander/recall/internal/places"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// maxNote is the longest note, which leaves room in the brief for another.
const maxNote = 800

// Book serves the stored notes from memory. It is safe for concurrent use.
type Book struct {
	data   *storage.UserData
	places *places.Map
	now    func() time.Time

	mu    sync.RWMutex
	notes []storage.Note
}

// Open reads the notes.
func Open(data *storage.UserData, known *places.Map, now func() time.Time) (*Book, error) {
	b := &Book{data: data, places: known, now: now}
	return b, b.Reload()
}

// Reload reads the notes again, after they were changed by other means.
func (b *Book) Reload() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	notes, err := b.data.Notes()
	if err == nil {
		b.notes = notes
	}
	return err
}

// current gives a note the name that its project has now.
func (b *Book) current(n storage.Note) storage.Note {
	n.Project = cmp.Or(b.places.Get(n.Place).Project, n.Project)
	return n
}

// For lists the notes that apply to some projects, newest first.
func (b *Book) For(holds func(project string) bool) []storage.Note {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return slices.DeleteFunc(convert.Each(b.notes, b.current), func(n storage.Note) bool { return n.Project != "" && !holds(n.Project) })
}

func (b *Book) find(matches func(storage.Note) bool) (storage.Note, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for _, stored := range b.notes {
		if n := b.current(stored); matches(n) {
			return n, true
		}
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
	note := storage.Note{Project: project, Text: text, Time: b.now().Unix()}
	if project != "" {
		note.Place = b.places.Named(project)
	}
	err := b.places.Save()
	if err == nil {
		note, err = b.data.AddNote(note)
	}
	return note, errors.Join(err, b.Reload())
}

// Replace adds a note in place of another. If it cannot be added, the other stays.
func (b *Book) Replace(id int64, text string) (storage.Note, error) {
	old, ok := b.Get(id)
	if !ok {
		return old, noSuch(id)
	}
	note, err := b.Add(old.Project, text)
	if err == nil && note.ID != id {
		_, err = b.Remove(id)
	}
	return note, err
}

// Remove deletes a note, and returns it.
func (b *Book) Remove(id int64) (storage.Note, error) {
	note, ok := b.Get(id)
	if !ok {
		return note, noSuch(id)
	}
	return note, errors.Join(b.data.RemoveNote(id), b.Reload())
}

func noSuch(id int64) error {
	return fmt.Errorf("there is no note %d: `gander remember --list --all` shows them", id)
}
