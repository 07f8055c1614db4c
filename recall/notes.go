package recall

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gander/recall/history"
	"gander/recall/store"
)

// MaxNote is the longest note, which leaves room in the brief for another.
const MaxNote = 800

// Notes lists the notes that apply in a scope, newest first.
func (m *Memory) Notes(scope Scope) []store.Note {
	m.mu.RLock()
	defer m.mu.RUnlock()
	notes := []store.Note{}
	for _, n := range m.notes {
		if n.Project == "" || scope.holds(n.Project) {
			notes = append(notes, n)
		}
	}
	return notes
}

// Remember stores a note, redacted, for a project or, with none, for all.
// Saying the same thing again returns the note that is there.
func (m *Memory) Remember(project, text string) (store.Note, error) {
	text = strings.TrimSpace(Printable(text))
	if text == "" {
		return store.Note{}, errors.New("the note is empty")
	}
	if len(text) > MaxNote {
		return store.Note{}, fmt.Errorf("the note is %d bytes and the limit is %d: shorten it, or put long guidance in the project's AGENTS.md", len(text), MaxNote)
	}
	note := store.Note{Project: project, Text: history.Clean(text, 2*MaxNote), Time: m.config.Now().Unix()}
	for _, n := range m.Notes(Scope{All: true}) {
		if n.Project == note.Project && n.Text == note.Text {
			return n, nil
		}
	}
	note, err := m.Kept.AddNote(note)
	return note, errors.Join(err, m.reloadNotes())
}

// RemoveNote deletes a note, and returns it.
func (m *Memory) RemoveNote(id int64) (store.Note, error) {
	notes := m.Notes(Scope{All: true})
	i := slices.IndexFunc(notes, func(n store.Note) bool { return n.ID == id })
	if i < 0 {
		return store.Note{}, fmt.Errorf("there is no note %d: `gander remember --list --all` shows them", id)
	}
	return notes[i], errors.Join(m.Kept.RemoveNote(id), m.reloadNotes())
}

func (m *Memory) reloadNotes() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	notes, err := m.Kept.Notes()
	if err == nil {
		m.notes = notes
	}
	return err
}
