package recall

import (
	"slices"

	"gander/recall/internal/brief"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/storage"
	"gander/recall/store"
)

func notesOf(notes []storage.Note) []store.Note {
	return convert.Each(notes, store.NoteOf)
}

// Notes lists the notes that apply in a scope, newest first.
func (m *Memory) Notes(scope Scope) []store.Note {
	return notesOf(m.notes.For(catalogue.Scope(scope).Holds))
}

// Remember stores a note, redacted, for a project or, with none, for all.
// Saying the same thing again returns the note that is there.
func (m *Memory) Remember(project, text string) (store.Note, error) {
	note, err := m.notes.Add(project, text)
	return store.NoteOf(note), err
}

// EditNote replaces a note by one with other words, for the same project. That has a new id,
// so a session that was given the old one stops being told it.
func (m *Memory) EditNote(id int64, text string) (store.Note, error) {
	note, err := m.notes.Replace(id, text)
	return store.NoteOf(note), err
}

// RemoveNote deletes a note, and returns it.
func (m *Memory) RemoveNote(id int64) (store.Note, error) {
	note, err := m.notes.Remove(id)
	return store.NoteOf(note), err
}

// InBrief reports whether a note fits in the brief of a project with this scope.
func (m *Memory) InBrief(note store.Note, project string, scope Scope) bool {
	lines, _ := brief.Notes(m.notes.For(catalogue.Scope(scope).Holds), BriefBudget-FrameSize(project))
	return slices.ContainsFunc(lines, func(line brief.Line) bool { return line.Note == note.ID })
}
