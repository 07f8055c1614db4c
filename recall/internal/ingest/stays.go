package ingest

import (
	"context"
	"math"
	"slices"

	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/project"
)

// follow returns a session's stays as they are now. Each begins at a prompt, and only the
// last may be empty.
//
// An agent keeps one folder for a session, and rewrites it. So a prompt is placed by the
// agent's own note of it if there is one, and otherwise by when the folder was seen to change.
func (run *reading) follow(ctx context.Context, r read, s *session.Session, emptied bool) []storage.Stay {
	stays := slices.Clone(r.stays)
	if emptied {
		crossed := slices.ContainsFunc(stays, func(s storage.Stay) bool { return s.Crossed })
		stays = stays[len(stays)-1:]
		stays[0].Edited, stays[0].Crossed = nil, crossed
	}
	stays[0].Entry, stays[0].Time = 0, 0
	for i := 1; i < len(stays); i++ {
		stays[i].Entry = max(stays[i-1].Entry, promptAt(s.Entries, stays[i].Entry, stays[i].Time))
	}
	last := func() storage.Stay { return stays[len(stays)-1] }
	begin := func(entry int, dir string, began int64) {
		stay := run.survey.Begin(dir, began)
		stay.Entry = max(entry, last().Entry)
		stay.Crossed = last().Crossed || (!r.fresh || entry > 0) &&
			(!run.survey.Together(stay.Place, last().Place) || run.catalogue.ExcludesStay(stay) || run.catalogue.ExcludesStay(last()))
		stays = append(stays, stay)
	}

	sighted := 0 // entries that sightings have accounted for
	for i, sighting := range run.believable(s) {
		from := sighting.Entry
		if r.fresh && i == 0 {
			from = 0 // nothing suggests that the prompts before it were given elsewhere
		}
		if sameFolder(sighting.Dir, s.Dir) {
			sighting.Dir = s.Dir
		}
		if from >= last().Entry && !sameFolder(sighting.Dir, last().Dir) {
			begin(from, sighting.Dir, s.Entries[sighting.Entry].Time)
		}
		sighted = sighting.Entry + 1
	}
	if r.replaced || last().Dir != s.Dir {
		from := 0
		if !emptied && len(stays) == len(r.stays) {
			from = run.seenUpTo(ctx, r, s)
		}
		if !r.replaced {
			from = max(from, sighted)
		} else { // what was said before that repository was made was not said in it
			from = max(from, promptAt(s.Entries, 0, run.survey.Get(run.survey.Locate(s.Dir)).Made/1e9))
		}
		begin(nextPrompt(s.Entries, from), s.Dir, math.MaxInt64)
	}
	return tidy(stays, s.Entries)
}

// believable leaves out sightings of folders that nothing else vouches for, as when a store
// has been brought from another machine and its sessions given new folders.
func (run *reading) believable(s *session.Session) []session.Sighting {
	if len(s.Sightings) == 0 || slices.ContainsFunc(s.Sightings, func(at session.Sighting) bool { return at.Dir == s.Dir }) {
		return s.Sightings
	}
	return slices.DeleteFunc(s.Sightings, func(at session.Sighting) bool {
		_, excluded := run.catalogue.ExcludedAs(0, at.Dir)
		return !excluded && !run.survey.Knows(at.Dir)
	})
}

func sameFolder(a, b string) bool { return a == b || project.Same(project.Real(a), project.Real(b)) }

// seenUpTo returns how many entries a session had when it was last seen in its old folder.
// If nothing says, all that it has are taken to be from there.
func (run *reading) seenUpTo(ctx context.Context, r read, s *session.Session) int {
	stay := r.stays[len(r.stays)-1]
	if record := r.record(s.Key); record != nil && record.Entries > 0 {
		return promptAt(s.Entries, stay.Entry+record.Entries, max(stay.Time, record.Ended))
	} else if record != nil {
		return promptAt(s.Entries, stay.Entry, stay.Time)
	}
	then := r.head
	if then.Cursor = stay.Seen; stay.Seen != "" && r.source.Holds(s.Key, stay.Seen) {
		if earlier, err := r.source.Read(ctx, then, nil); err == nil {
			return min(len(earlier.Entries), len(s.Entries))
		}
	}
	return len(s.Entries)
}

// promptAt finds a boundary again, from its index and the latest time before it. The time
// holds if the entries have since been cut, or read another way.
func promptAt(entries []session.Entry, index int, before int64) int {
	first := func(from int64) int {
		if i := slices.IndexFunc(entries, func(e session.Entry) bool { return e.Time >= from }); i >= 0 {
			return i
		}
		return len(entries)
	}
	return nextPrompt(entries, min(max(index, first(before)), first(before+1)))
}

func nextPrompt(entries []session.Entry, from int) int {
	for from < len(entries) && entries[from].Kind != session.User {
		from++
	}
	return min(from, len(entries))
}

// tidy drops the stays that hold nothing, joins neighbours that are alike, and dates each.
func tidy(stays []storage.Stay, entries []session.Entry) (kept []storage.Stay) {
	var latest int64
	counted := 0
	for i, stay := range stays {
		if i+1 < len(stays) && stays[i+1].Entry == stay.Entry {
			continue
		}
		if n := len(kept); n > 0 && kept[n-1].Dir == stay.Dir && kept[n-1].Place == stay.Place && kept[n-1].Forgotten == stay.Forgotten {
			continue
		}
		for ; counted < stay.Entry; counted++ {
			latest = max(latest, entries[counted].Time)
		}
		stay.Time, stay.Seen = latest, ""
		kept = append(kept, stay)
	}
	return kept
}
