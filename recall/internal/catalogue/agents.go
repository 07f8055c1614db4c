package catalogue

import (
	"slices"
	"time"

	"gander/recall/internal/session"
)

// forGood dates in the archive what never expires.
var forGood = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

// ReadAgents says which agents besides goose are read. The others' sessions are excluded.
func (c *Catalogue) ReadAgents(agents []string) { c.agents.Store(&agents) }

// Reads reports whether an agent's history is read.
func (c *Catalogue) Reads(agent string) bool {
	agents := c.agents.Load()
	return agent == session.Goose || agents != nil && slices.Contains(*agents, agent)
}

// Keep archives, until it is forgotten, a session that its agent has let expire.
func (c *Catalogue) Keep(r *session.Record) error {
	entries, err := c.Entries(r, true)
	if err != nil {
		return err
	}
	return c.archive(*r, entries, forGood)
}

// Kept lists what Keep has of an agent whose sessions expire.
func (c *Catalogue) Kept(agent string) (kept []*session.Record, err error) {
	archived, err := c.config.UserData.Deleted(c.config.Now())
	for i := range archived {
		if r := &archived[i]; session.AgentOf(r.ID) == agent && !IsCleared(r) {
			kept = append(kept, r)
		}
	}
	return kept, err
}

// isImport reports whether goose made a session after all that was said in it.
func isImport(r *session.Record) bool {
	return r.Origin.Agent == session.Goose && r.Entries > 0 && r.Ended < r.Whole().Created
}

// Repeats reports whether a session is only `goose session import`'s copy of another, or a
// second import of it. An import keeps no id, but it keeps the folder and the times.
func Repeats(r, original *session.Record) bool {
	const slack = 2 // seconds, for the injected text that an import takes for the first prompt
	near := func(time int64) bool { return max(time-r.Started, r.Started-time) <= slack }
	switch {
	case !isImport(r) || original.Entries == 0 || original.Dir != r.Dir:
		return false
	case original.Origin.Agent != session.Goose:
		return near(original.Started) || near(original.Whole().Created)
	}
	return isImport(original) && original.Started == r.Started && original.Subject == r.Subject &&
		(original.Entries > r.Entries || original.Entries == r.Entries && original.Ref() < r.Ref())
}

// repeated reports whether a session repeats one that is recalled.
func (c *Catalogue) repeated(r *session.Record) bool {
	if !isImport(r) {
		return false
	}
	var originals []*session.Record
	c.mu.RLock()
	for _, other := range c.contents.byRevision {
		if Repeats(r, other) {
			originals = append(originals, other)
		}
	}
	c.mu.RUnlock()
	return slices.ContainsFunc(originals, func(other *session.Record) bool { return !c.Excludes(other) && c.InSource(other, other.Cursor) })
}
