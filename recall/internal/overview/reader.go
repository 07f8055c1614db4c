package overview

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc"

	"gander/recall/internal/aftermath"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/checkout"
	"gander/recall/internal/convert"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/index"
	"gander/recall/internal/keyed"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/unfinished"
)

const (
	// maxSummaries bounds the cache.
	maxSummaries = 256
	// idleSummaries are kept while nothing goes on, which is enough for the last few projects.
	idleSummaries = 32
	// clockSkew is how far ahead a session's time may be, as when summer time was set wrongly.
	clockSkew = 2 * time.Hour
	// Recent is how long a session is that.
	Recent = 14 * 24 * time.Hour
	// passingSessions is after how many more a question or an interrupted turn has been passed over.
	passingSessions = 5
)

// Reader is safe for concurrent use.
type Reader struct {
	catalogue *catalogue.Catalogue
	analyzer  *query.Analyzer
	now       func() time.Time

	reading keyed.Mutex // so that a session which two queries want is read once

	mu        sync.Mutex
	summaries map[uint64]*summary // by revision, since every new session asks about the same few
	uses      int64
}

// NewReader returns a Reader of a catalogue's sessions.
func NewReader(c *catalogue.Catalogue, a *query.Analyzer, now func() time.Time) *Reader {
	return &Reader{catalogue: c, analyzer: a, now: now, summaries: map[uint64]*summary{}}
}

// Session is one, as it stands now.
type Session struct {
	Record *session.Record
	// Ending is its last turn without what is open, or nil if that was only small talk.
	Ending *excerpt.Excerpt
	Files  []string
	checkout.Fate
	// Open is what no later work has closed or said again.
	Open []unfinished.Item
	// Restated is what a later session has open in its place.
	Restated []unfinished.Item
	// Throwaway says that it was a question with no work.
	Throwaway bool

	// OnTrunk says that its branch is one, and Branched that the present branch is not.
	OnTrunk, Branched bool
	// Far says that its work is not in the checkout. With no checkout, nothing is.
	Far bool

	summary *summary
}

// Left is what it had open when it ended.
func (s Session) Left() []unfinished.Item { return s.summary.Open }

// Told is its ending, with what has become of it.
func (s Session) Told() excerpt.Excerpt {
	e := excerpt.Excerpt{Record: s.Record, Time: s.Record.Ended, Asked: []string{s.Record.Subject}}
	if s.Ending != nil {
		e = *s.Ending
	}
	e.Since = aftermath.Told(s.Fate)
	return e
}

// Request says which sessions are wanted.
type Request struct {
	Scope catalogue.Scope
	View  aftermath.View
	// Most is how many of the latest are looked at.
	Most int
	// Except is a session that is not.
	Except session.Key
	// Agent, unless it is "", leaves out other agents' sessions, in the same way as Before.
	Agent string
	// Before leaves out the sessions that began at that time or later, unless it is 0. Only
	// the latest few of them are read, for what they have closed.
	Before int64
	// Entries bounds those that are read anew, beyond the first few sessions'. 0 is no bound.
	Entries int
	// AtOnce is how many of the latest are sure to be wanted, and so are read side by side.
	AtOnce int
	// Cut is told if that bound, or a source that cannot vouch for a session, left any out. It may be nil.
	Cut func()
	// Working reports whether a session is in mid-turn now. It may be nil.
	Working func(session.Key) bool
}

func (q Request) cut() {
	if q.Cut != nil {
		q.Cut()
	}
}

// Latest yields sessions, newest first.
func (r *Reader) Latest(q Request) iter.Seq[Session] {
	const always, closers = 3, 12
	return func(yield func(Session) bool) {
		later, unread := map[string][]Session{}, q.Entries // by project
		isExcepted, docs := catalogue.Of(q.Except), r.Docs(q.Scope, q.Most)
		unread -= r.readAtOnce(q, slices.DeleteFunc(slices.Clone(docs[:min(len(docs), q.AtOnce)]), isExcepted))
		for n, doc := range docs {
			leftOut := q.Before > 0 && doc.Started >= q.Before
			if q.Agent != "" {
				leftOut = leftOut || !catalogue.Filter{Agent: q.Agent}.Wants(r.catalogue.Revision(doc))
			}
			if leftOut && n >= closers || isExcepted(doc) {
				continue
			}
			record := r.catalogue.Current(doc)
			if record == nil {
				q.cut()
				continue
			}
			s := r.cached(doc)
			if s == nil {
				if unread -= record.Entries; q.Entries > 0 && unread < 0 && n >= always {
					q.cut()
					return
				}
				s = r.read(doc, record)
			}
			if s == nil {
				continue
			}
			project := r.catalogue.Project(record)
			current := r.standing(q, record, s, later[project])
			if later[project] = append(later[project], current); !leftOut && !yield(current) {
				return
			}
		}
	}
}

// readAtOnce reads those of some sessions that a request's bound allows, and returns how many entries that was.
func (r *Reader) readAtOnce(q Request, docs []index.Doc) (entries int) {
	var reading conc.WaitGroup
	defer reading.Wait()
	for _, doc := range docs {
		record := r.catalogue.Revision(doc)
		if record == nil || r.cached(doc) != nil {
			continue
		}
		if q.Entries > 0 && entries+record.Entries > q.Entries {
			break
		}
		entries += record.Entries
		reading.Go(func() { r.read(doc, record) })
	}
	return entries
}

// Docs lists a scope's latest documents.
func (r *Reader) Docs(scope catalogue.Scope, most int) []index.Doc {
	docs := index.Latest(r.catalogue.Shards(scope), most, r.now().Add(clockSkew).Unix())
	recency := func(doc index.Doc) int64 { return cmp.Or(r.catalogue.Revision(doc), &session.Record{}).Recency }
	slices.SortStableFunc(docs, func(a, b index.Doc) int {
		if a.Ended != b.Ended {
			return cmp.Compare(b.Ended, a.Ended)
		}
		return cmp.Compare(recency(b), recency(a)) // times are whole seconds, and a script runs several in one
	})
	return docs
}

// Count is how many sessions ended within a time, and began before another.
func (r *Reader) Count(scope catalogue.Scope, from, to, before int64) (n int) {
	for _, shard := range r.catalogue.Shards(scope) {
		for doc := range shard.Docs {
			if doc.Ended >= from && doc.Ended <= to && doc.Started < before {
				n++
			}
		}
	}
	return n
}

func (r *Reader) cached(doc index.Doc) *summary {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.summaries[doc.ID]
	if r.uses++; s != nil {
		s.used = r.uses
	}
	return s
}

func (r *Reader) read(doc index.Doc, record *session.Record) *summary {
	defer r.reading.Lock(doc.ID)()
	if s := r.cached(doc); s != nil {
		return s
	}
	entries, err := r.catalogue.Entries(record, true)
	if err != nil || len(entries) == 0 {
		return nil
	}
	s := summarise(r.analyzer, record, entries)
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.summaries) == maxSummaries {
		clear(r.summaries)
	}
	r.summaries[doc.ID], s.used = s, r.uses
	return s
}

// Prune drops what was read from sessions that have changed or gone, or that were not the last asked about.
func (r *Reader) Prune() {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.summaries, func(id uint64, _ *summary) bool { return r.catalogue.Revision(index.Doc{ID: id}) == nil })
	if used := slices.Sorted(slices.Values(convert.Each(slices.Collect(maps.Values(r.summaries)), func(s *summary) int64 { return s.used }))); len(used) > idleSummaries {
		maps.DeleteFunc(r.summaries, func(_ uint64, s *summary) bool { return s.used < used[len(used)-idleSummaries] })
	}
}

// standing holds a session against the later ones of its project.
func (r *Reader) standing(q Request, record *session.Record, s *summary, later []Session) Session {
	current := Session{Record: record, Ending: s.ending, Files: s.files, Throwaway: s.throwaway, summary: s}
	current.Fate = q.View.Fate(aftermath.Stretch{Record: record, Trail: s.trail, Entry: s.last, Time: s.lastTime, Files: s.files})
	present := q.View.Present(record)
	current.OnTrunk, current.Branched = present.IsTrunk(current.Branch), present != nil && present.Branch != "" && !present.IsTrunk(present.Branch)
	current.Far = present != nil && current.Standing >= checkout.Elsewhere
	if len(s.Open) == 0 || s.throwaway {
		return current
	}
	var commits []unfinished.Deed
	if current.Standing < checkout.Elsewhere {
		for _, subject := range present.SubjectsAfter(record.Ended + ownCommit) {
			commits = append(commits, unfinished.Commit(r.analyzer, subject.Time, subject.Text))
		}
	}
	since := 0
	for _, other := range later {
		if !other.Throwaway {
			since++
		}
	}
	passedOver := since >= passingSessions || since > 0 && r.now().Sub(time.Unix(record.Ended, 0)) > Recent
	for _, item := range s.Open {
		switch {
		case item.Kind == unfinished.Interrupted && q.Working != nil && q.Working(record.Whole()):
		case (item.Kind == unfinished.Interrupted || item.Kind == unfinished.Question) && passedOver, current.Reverted > 0:
		case slices.ContainsFunc(commits, func(d unfinished.Deed) bool { return d.Closes(item) }):
		case slices.ContainsFunc(later, func(other Session) bool { return other.closes(item, current) }):
			if slices.ContainsFunc(later, func(other Session) bool { return restates(other.Open, item) }) {
				current.Restated = append(current.Restated, item)
			} else if item.Kind == unfinished.Failing && s.ending != nil {
				current.Ending = new(*s.ending)
				current.Ending.Findings = unfinished.WithoutFailures(s.ending.Findings)
			}
		default:
			current.Open = append(current.Open, item)
		}
	}
	return current
}

// ownCommit is how many seconds after a session a commit is taken to be of that session's
// work, whose subject has the words of what it left open too.
const ownCommit = 15 * 60

// closes reports whether a session has done an earlier one's item, or has it open itself.
// Work that was reverted, or that stays on another branch, has done nothing.
func (s Session) closes(item unfinished.Item, of Session) bool {
	if s.Reverted > 0 || s.Standing == checkout.Unmerged && s.Branch != of.Branch {
		return false
	}
	return slices.ContainsFunc(s.summary.Deeds, func(d unfinished.Deed) bool { return d.Time >= item.Time && d.Closes(item) }) ||
		!s.Throwaway && restates(s.summary.Open, item)
}

func restates(later []unfinished.Item, item unfinished.Item) bool {
	return slices.ContainsFunc(later, func(again unfinished.Item) bool { return again.Restates(item) })
}
