package recall

import (
	"iter"
	"slices"
	"sync"
	"time"

	"gander/recall/history"
	"gander/recall/internal/brief"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/correction"
	"gander/recall/internal/overview"
	"gander/recall/internal/render"
	"gander/recall/internal/session"
	"gander/recall/store"
)

// BriefBudget bounds the brief together with the block around it.
const BriefBudget = 1200

// Opening asks what a new session is to be told.
type Opening struct {
	Scope Scope
	// Dir is the session's folder, whose branch is preferred.
	Dir  string
	Self history.Key
	// Given is as in Prompt.
	Given  []string
	Budget int // bytes
}

// Brief is BriefFor, for a session whose folder is not known.
func (m *Memory) Brief(scope Scope, self history.Key, budget int) []store.Line {
	return m.BriefFor(Opening{Scope: scope, Self: self, Budget: budget})
}

// BriefFor returns what is unfinished in a scope, the notes that apply there, and where its
// latest sessions left off.
func (m *Memory) BriefFor(o Opening) (lines []store.Line) {
	for _, line := range m.brief(o) {
		if line.Record != nil {
			lines = append(lines, lineOf(line.Record, line.Text))
		} else {
			lines = append(lines, store.Line{Text: line.Text, Note: line.Note})
		}
	}
	return lines
}

// brief is written once for all the sessions that begin while nothing changes.
func (m *Memory) brief(o Opening) []brief.Line {
	scope, request := catalogue.Scope(o.Scope), m.overview(o.Scope, o.Dir, brief.Depth)
	basis := brief.Basis{Budget: o.Budget, Hour: m.config.Now().Truncate(time.Hour).Unix(), Checkout: request.View.State(), Notes: m.notes.For(scope.Holds)}
	isOwn := catalogue.Of(session.Key(o.Self))
	for _, doc := range m.overviews.Docs(scope, brief.Depth+1) {
		if r := m.catalogue.Revision(doc); r != nil && !isOwn(doc) && len(basis.Sessions) < brief.Depth {
			basis.Sessions = append(basis.Sessions, brief.Seen{Revision: doc.ID, Untold: m.untold(o, r)})
		}
	}
	lines, known := m.briefs.Get(o.Dir, basis)
	if known && !slices.ContainsFunc(lines, func(l brief.Line) bool { return l.Record != nil && m.catalogue.Current(catalogue.Doc(l.Record)) == nil }) {
		return lines
	}
	// unread bounds what a hook reads of sessions that Prepare has not.
	const unread = 3000
	lasting, working := o.Dir != "", request.Working
	request.Entries, request.Except, request.AtOnce = unread, session.Key(o.Self), brief.OpenDepth
	if m.Busy() { // so is the processor, and the sessions will be others in a moment
		request.Entries = 1
	}
	request.Cut = func() {
		lasting = false
		m.leaveUnread(o.Scope, o.Dir)
	}
	request.Working = func(key session.Key) bool {
		lasting = false // a turn can be cut short with no other change
		return working(key)
	}
	if lines = brief.Write(basis.Notes, m.toBrief(o, request), m.config.Now(), o.Budget); lasting {
		m.briefs.Put(o.Dir, basis, lines)
	}
	return lines
}

func (m *Memory) untold(o Opening, r *session.Record) bool {
	return m.catalogue.Muted(r) || len(o.Given) > 0 && slices.Contains(o.Given, r.Ref()+handedOver)
}

// toBrief yields the sessions that a brief may tell.
func (m *Memory) toBrief(o Opening, request overview.Request) iter.Seq[overview.Session] {
	rules := sync.OnceValue(func() correction.Rules { return m.corrections.ForHook(request.Scope) }) // which the prompt reads meanwhile
	return func(yield func(overview.Session) bool) {
		for s := range m.overviews.Latest(request) {
			if rules().Partial() {
				request.Cut()
			}
			if s.Ending != nil && rules().Overruled(s.Record, s.Ending.Turn, s.Ending.End()) {
				s.Ending = nil
			}
			if !m.untold(o, s.Record) && !yield(s) {
				return
			}
		}
	}
}

// Holdings is what gander has for a project.
type Holdings struct {
	Sessions, Notes int
	// Open is how many unfinished things a brief tells.
	Open int
}

// Holdings counts what a new session could be told.
func (m *Memory) Holdings(o Opening) Holdings {
	scope := catalogue.Scope(o.Scope)
	h, isOwn := Holdings{Notes: len(m.notes.For(scope.Holds))}, catalogue.Of(session.Key(o.Self))
	for _, shard := range m.catalogue.Shards(scope) {
		for doc := range shard.Docs {
			if r := m.catalogue.Revision(doc); r != nil && !isOwn(doc) && !m.catalogue.Muted(r) {
				h.Sessions++
			}
		}
	}
	for _, line := range m.brief(o) {
		h.Open += line.Open
	}
	return h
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

// Frame is what a block opens with.
func Frame(dir string) string { return render.Frame(dir) }

// FrameSize is what a block costs before its first line.
func FrameSize(dir string) int { return render.FrameSize(dir) }
