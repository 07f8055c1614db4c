// Package brief makes what a session is told at its start: the project's notes,
// and where its latest sessions left off.
package brief

import (
	"slices"
	"strings"
	"sync"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/index"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/render"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

const (
	// maxSessions is how many recent sessions a brief mentions.
	maxSessions = 3
	// clockSkew is how far ahead a session's time may be, as when summer time was set wrongly.
	clockSkew = 2 * time.Hour
	// maxEndings bounds the cache.
	maxEndings = 512
)

// Line is a line of the brief, and the note or else the session that it tells.
type Line struct {
	Text   string
	Note   int64
	Record *session.Record
}

// Writer is safe for concurrent use.
type Writer struct {
	catalogue *catalogue.Catalogue
	analyzer  *query.Analyzer
	now       func() time.Time

	// endings remembers how recent sessions ended, by revision, since every new
	// session in a project asks about the same few.
	mu      sync.Mutex
	endings map[uint64]string
}

// NewWriter returns a Writer of briefs about a catalogue's sessions.
func NewWriter(c *catalogue.Catalogue, a *query.Analyzer, now func() time.Time) *Writer {
	return &Writer{catalogue: c, analyzer: a, now: now, endings: map[uint64]string{}}
}

// Write returns the notes, then where the latest sessions in a scope left off, in
// at most budget bytes.
func (w *Writer) Write(notes []storage.Note, scope catalogue.Scope, self session.Key, budget int) []Line {
	lines, budget := Notes(notes, budget)
	isOwn, told := catalogue.Of(self), 0
	for _, doc := range index.Latest(w.catalogue.Shards(scope), 2*maxSessions+1, w.now().Add(clockSkew).Unix()) {
		if isOwn(doc) {
			continue
		}
		line := w.ending(doc)
		if line.Text == "" || slices.ContainsFunc(lines, func(l Line) bool { return sameAfterLabel(l.Text, line.Text) }) {
			continue
		}
		if told++; told > maxSessions || len(line.Text) >= budget {
			break
		}
		lines, budget = append(lines, line), budget-len(line.Text)-len("\n")
	}
	return lines
}

// Notes tells the newest notes that fit, and returns the room that is left.
// Half a note could mean its opposite, so only one that is alone is ever cut.
func Notes(notes []storage.Note, budget int) (lines []Line, left int) {
	for _, note := range notes {
		text := render.Note(note.Text)
		if len(lines) == 0 {
			text = prose.Clip(text, budget-len("\n"))
		}
		if len(text) < budget {
			lines, budget = append(lines, Line{Text: text, Note: note.ID}), budget-len(text)-len("\n")
		}
	}
	return lines, budget
}

func sameAfterLabel(a, b string) bool {
	_, a, _ = strings.Cut(a, "):")
	_, b, _ = strings.Cut(b, "):")
	return a == b
}

// ending has no text if there is nothing to tell.
func (w *Writer) ending(doc index.Doc) Line {
	r := w.catalogue.Current(doc)
	if r == nil || r.Archived {
		return Line{}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	text, cached := w.endings[doc.ID]
	if !cached {
		entries, err := w.catalogue.Entries(r, false)
		if err != nil || len(entries) == 0 {
			return Line{}
		}
		if e, ok := excerpt.Ending(w.analyzer, r, entries); ok {
			text = render.Ending(e)
		}
		if len(w.endings) == maxEndings {
			clear(w.endings)
		}
		w.endings[doc.ID] = text
	}
	return Line{Text: text, Record: r}
}
