package catalogue

import (
	"iter"
	"slices"
	"time"

	"gander/recall/internal/index"
	"gander/recall/internal/session"
)

// maxMentions is how many sessions, the newest, are read for one question.
const maxMentions = 300

// Filter narrows an explicit question.
type Filter struct {
	Scope Scope
	Since time.Time
	// Except is the id of the session that is asking, if one is.
	Except string
	// Agent is the only one whose sessions are wanted, or "".
	Agent string
	// Unasked leaves out muted sessions.
	Unasked bool
	// Limit is the most results that are wanted.
	Limit int
	// Forbids reports whether a guard rule refuses a command, or a write to a
	// path. It may be nil.
	Forbids func(command, path string) bool
}

// Wants reports whether a session is of the filter's agent, and is not the one that asks.
func (f Filter) Wants(r *session.Record) bool {
	return r != nil && r.ID != f.Except && (f.Agent == "" || f.Agent == session.AgentOf(r.ID))
}

// Mention is a session, and those of its entries that may hold something.
type Mention struct {
	Record  *session.Record
	Entries []session.Entry
	At      []int
}

// Mentions reads the sessions of some occurrences, newest first.
func (c *Catalogue) Mentions(f Filter, found []index.Occurrence, outputs bool) iter.Seq[Mention] {
	if f.Agent != "" {
		found = slices.DeleteFunc(found, func(o index.Occurrence) bool { return !f.Wants(c.Revision(o.Doc)) })
	}
	slices.SortFunc(found, func(a, b index.Occurrence) int { return index.Newer(a.Doc, b.Doc) })
	return func(yield func(Mention) bool) {
		for _, o := range found[:min(len(found), maxMentions)] {
			if o.Doc.Ended < f.Since.Unix() {
				return
			}
			r, entries := c.Quotable(o.Doc, outputs)
			if f.Wants(r) && (!f.Unasked || !c.Muted(r)) && o.Entries[len(o.Entries)-1] < len(entries) && !yield(Mention{r, entries, o.Entries}) {
				return
			}
		}
	}
}
