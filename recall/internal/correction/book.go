package correction

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/keyed"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
)

// idleScopes keep their corrections while nothing goes on. All but the last asked about give way beyond idleCorrections.
const idleScopes, idleCorrections = 4, 500

// Book finds the corrections in a catalogue. It is safe for concurrent use.
type Book struct {
	catalogue *catalogue.Catalogue
	analyzer  *query.Analyzer

	reading keyed.Mutex // so that a page which two queries want is read once

	mu       sync.Mutex
	pages    map[uint64]page    // by the Order of a session's document
	listings map[string]listing // by scope
	asked    []catalogue.Scope  // the last few, the latest first
}

// page is what stands at the marks in one revision of a session.
type page struct {
	record *session.Record
	marks  []mark
}

// mark is an entry that the index takes for a correction.
type mark struct {
	entry int
	// end is where the entries that it was read from do.
	end int
	// correction is nil if it has no subject.
	correction *Correction
}

// corrections lists those that were made at some times.
func (p page) corrections(at func(time int64) bool) (found []*Correction) {
	for _, m := range p.marks {
		if m.correction != nil && at(m.correction.Time) {
			found = append(found, m.correction)
		}
	}
	return found
}

// NewBook returns a Book that reads each correction when it is first needed.
func NewBook(c *catalogue.Catalogue, a *query.Analyzer) *Book {
	return &Book{catalogue: c, analyzer: a, pages: map[uint64]page{}, listings: map[string]listing{}}
}

func nameOf(scope catalogue.Scope) string { return strings.Join(scope.Projects, "\x00") }

// bounds count marks, from the latest session back. 0 is no bound.
type bounds struct {
	// listed is how many are wanted, and unread how many of them may be read now.
	listed, unread int
}

// all lists the corrections in some shards, or the latest of them.
func (b *Book) all(scope catalogue.Scope, shards []index.Shard, most bounds) listing {
	if !index.MayHold(shards, Marker) {
		return listing{}
	}
	name, stamp := nameOf(scope), index.StampOf(shards)
	b.mu.Lock()
	others := slices.DeleteFunc(b.asked, func(s catalogue.Scope) bool { return nameOf(s) == name })
	b.asked = slices.Insert(others[:min(len(others), idleScopes-1)], 0, scope)
	last := b.listings[name]
	b.mu.Unlock()
	if stamp.Equal(last.stamp) && (last.whole() || most.unread > 0 || most.listed > 0 && !last.partial) {
		return last
	}
	found := index.Find(shards, Marker)
	slices.SortFunc(found, func(a, b index.Occurrence) int { return index.Newer(a.Doc, b.Doc) })
	wanted := found
	if most.listed > 0 {
		wanted = leading(found, most.listed)
	}
	reached := len(wanted)
	if most.unread > 0 {
		reached = b.readAtOnce(wanted, most.unread)
	}
	last = listing{marked: found, reached: reached, partial: reached < len(wanted), stamp: stamp}
	var all []*Correction
	for _, o := range found[:reached] {
		p := b.page(o)
		if p.record == nil {
			last.stamp = nil // so that it is tried again
		}
		all = append(all, p.corrections(last.covers)...)
	}
	last = last.and(all)
	b.mu.Lock()
	defer b.mu.Unlock()
	if other := b.listings[name]; !last.stamp.Equal(other.stamp) || reached >= other.reached { // or else more has been read meanwhile
		b.listings[name] = last
	}
	return last
}

// leading returns the first sessions, as many as it takes to hold some marks.
func leading(found []index.Occurrence, marks int) []index.Occurrence {
	for i, o := range found {
		if marks -= len(o.Entries); marks <= 0 {
			return found[:i+1]
		}
	}
	return found
}

// readAtOnce reads the first pages side by side, and returns how many are then known.
func (b *Book) readAtOnce(found []index.Occurrence, mostUnread int) (reached int) {
	var unread []index.Occurrence
	for ; reached < len(found); reached++ {
		if _, current := b.known(found[reached].Doc); current {
			continue
		}
		if mostUnread <= 0 {
			break
		}
		unread, mostUnread = append(unread, found[reached]), mostUnread-len(found[reached].Entries)
	}
	iter.ForEach(unread, func(o *index.Occurrence) { b.page(*o) })
	return reached
}

func (b *Book) known(doc index.Doc) (p page, current bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p = b.pages[doc.Order]
	return p, p.record != nil && uint64(p.record.Revision) == doc.ID
}

func (b *Book) page(o index.Occurrence) page {
	if p, current := b.known(o.Doc); current {
		return p
	}
	defer b.reading.Lock(o.Doc.Order)()
	earlier, current := b.known(o.Doc)
	r := b.catalogue.Revision(o.Doc)
	if current {
		return earlier
	} else if r == nil {
		return page{}
	}
	settled, p, around := b.settled(earlier, r), page{record: r}, surroundings{catalogue: b.catalogue, record: r}
	for _, entry := range o.Entries {
		m := mark{entry: entry}
		if i, found := slices.BinarySearchFunc(settled, entry, func(m mark, entry int) int { return m.entry - entry }); found {
			m = settled[i]
		} else if log, from, ok := around.of(entry); !ok {
			return page{}
		} else {
			m.end, m.correction = from+len(log.Entries), read(b.analyzer, log, entry-from)
		}
		if m.correction != nil {
			c := *m.correction // queries may still hold the earlier one
			c.Record, c.Entry, c.Time, m.correction = r, entry, cmp.Or(c.said, r.Ended), &c
		}
		p.marks = append(p.marks, m)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.pages[o.Doc.Order] = p
	return p
}

// settled returns the marks of an earlier revision that nothing since can have changed.
func (b *Book) settled(earlier page, r *session.Record) []mark {
	was := earlier.record
	if was == nil || was.Key != r.Key || was.Reader != r.Reader || was.Dir != r.Dir || was.Root != r.Root || was.Started != r.Started ||
		was.Entries > r.Entries || !b.catalogue.InSource(r, was.Cursor) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(earlier.marks), func(m mark) bool { return m.end >= was.Entries-session.ResultWindow })
}

// Warm reads what a hook needs of a scope's corrections, ahead of its first prompt.
func (b *Book) Warm(scope catalogue.Scope) {
	b.all(scope, b.catalogue.Shards(scope), bounds{listed: hookMarks})
}

// Prune drops what was read from sessions that have gone, or that were not the last asked about.
func (b *Book) Prune() {
	b.mu.Lock()
	defer b.mu.Unlock()
	before, kept := len(b.pages), 0
	for i, scope := range b.asked {
		if kept += len(b.listings[nameOf(scope)].all); i > 0 && kept > idleCorrections {
			b.asked = b.asked[:i]
			break
		}
	}
	if maps.DeleteFunc(b.pages, func(_ uint64, p page) bool {
		return b.catalogue.Record(p.record.Key) == nil || !slices.ContainsFunc(b.asked, func(s catalogue.Scope) bool { return b.catalogue.Sees(s, p.record.Shelf) })
	}); len(b.pages) < before {
		clear(b.listings)
	}
}
