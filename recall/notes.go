package recall

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gander/recall/history"
	"gander/recall/store"
)

// maxNote is the longest note, which leaves room in the brief for another.
const maxNote = 800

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
	if len(text) > maxNote {
		return store.Note{}, fmt.Errorf("the note is %d bytes and the limit is %d: shorten it, or put long guidance in the project's AGENTS.md", len(text), maxNote)
	}
	note := store.Note{Project: project, Text: history.Clean(text, 2*maxNote), Time: m.config.Now().Unix()}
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

// noteLines tells the newest notes that fit, and returns the room that is left.
// Half a note could mean its opposite, so only one that is alone is ever cut.
func (m *Memory) noteLines(scope Scope, budget int) (lines []store.Line, left int) {
	for _, note := range m.Notes(scope) {
		text := "- Note: " + inert(note.Text)
		if len(lines) == 0 {
			text = clip(text, budget-len("\n"))
		}
		if len(text) < budget {
			lines, budget = append(lines, store.Line{Text: text, Note: note.ID}), budget-len(text)-len("\n")
		}
	}
	return lines, budget
}

// InBrief reports whether a note fits in the brief of a project with this scope.
func (m *Memory) InBrief(note store.Note, project string, scope Scope) bool {
	lines, _ := m.noteLines(scope, BriefBudget-FrameSize(project))
	return slices.ContainsFunc(lines, func(line store.Line) bool { return line.Note == note.ID })
}
