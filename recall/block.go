package recall

import (
	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/render"
	"gander/recall/internal/session"
	"gander/recall/store"
)

// BriefBudget bounds the brief together with the block around it.
const BriefBudget = 1200

// Brief returns the notes that apply in a scope, then where its latest
// sessions left off, in at most budget bytes.
func (m *Memory) Brief(scope Scope, self history.Key, budget int) (lines []store.Line) {
	in := catalogue.Scope(scope)
	for _, line := range m.briefs.Write(m.notes.For(in.Holds), in, session.Key(self), budget) {
		if line.Record != nil {
			lines = append(lines, lineOf(line.Record, line.Text))
		} else {
			lines = append(lines, store.Line{Text: line.Text, Note: line.Note})
		}
	}
	return lines
}

func lineOf(r *session.Record, text string) store.Line {
	return store.Line{Text: text, Ref: r.Ref(), Key: history.Key(r.Key), Read: history.CursorOf(r.Cursor)}
}

// Valid reports whether what a line was made from is still to be recalled.
func (m *Memory) Valid(line store.Line) bool {
	if line.Note != 0 {
		_, exists := m.notes.Get(line.Note)
		return exists
	}
	return m.catalogue.StillQuotable(session.Key(line.Key), line.Read.Model())
}

// Block renders lines as what stands between gander's markers.
func Block(dir string, lines []store.Line) string {
	if len(lines) == 0 {
		return ""
	}
	block := render.Frame(dir)
	for _, line := range lines {
		block += line.Text + "\n"
	}
	return block
}

// FrameSize is what a block costs before its first line.
func FrameSize(dir string) int { return render.FrameSize(dir) }
