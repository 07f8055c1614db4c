package recall

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gander/recall/internal/aftermath"
	"gander/recall/internal/brief"
	"gander/recall/internal/convert"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/overview"
	"gander/recall/internal/query"
	"gander/recall/internal/render"
	"gander/recall/internal/session"
	"gander/recall/internal/unfinished"
)

// stretch is the part of a session that a question about a time asks for.
type stretch struct {
	overview.Session
	turns []excerpt.Excerpt
}

// during returns the first few sessions that had real work at some time, newest first, and
// how many more did. Asked where things were left, it returns the latest and any with something open.
func (m *Memory) during(when query.When, request overview.Request, most int, wanted func(overview.Session) bool) (found []stretch, more int) {
	leftOff := when.To.IsZero()
	if request.Most = brief.Depth; !leftOff {
		request.Most, request.Before = math.MaxInt, when.To.Unix()
	}
	var asides []stretch // which are better than nothing
	for s := range m.overviews.Latest(request) {
		if !leftOff && s.Record.Ended < when.From.Unix() {
			break
		}
		switch {
		case s.Throwaway && !leftOff && wanted(s) && len(found) == 0 && len(asides) < most:
			if turns := m.turnsOf(s, when); len(turns) > 0 {
				asides = append(asides, stretch{s, turns})
			}
		case s.Throwaway || !wanted(s) || leftOff && len(found) > 0 && (len(s.Open) == 0 || s.Far):
		case len(found) == most && leftOff:
			return found, 0
		case len(found) == most:
			return found, m.overviews.Count(request.Scope, when.From.Unix(), s.Record.Ended, when.To.Unix())
		default:
			if turns := m.turnsOf(s, when); len(turns) > 0 {
				found = append(found, stretch{s, turns})
			}
		}
	}
	if len(found) == 0 {
		return asides, 0
	}
	return found, more
}

func (m *Memory) turnsOf(s overview.Session, when query.When) []excerpt.Excerpt {
	const lastFew = 3
	r := s.Record
	entries, err := m.catalogue.Entries(r, false)
	if err != nil || len(entries) == 0 {
		return nil
	}
	turns := excerpt.All(m.analyzer, r, entries)
	for i := range turns {
		turns[i].Time, turns[i].Findings = cmp.Or(entries[turns[i].End()-1].Time, r.Ended), unfinished.Without(turns[i].Findings, s.Left())
	}
	turns = slices.DeleteFunc(turns, func(e excerpt.Excerpt) bool {
		outside := !when.To.IsZero() && !slices.ContainsFunc(entries[e.Turn:e.End()], func(entry session.Entry) bool {
			at := cmp.Or(entry.Time, r.Ended)
			return at >= when.From.Unix() && at < when.To.Unix()
		})
		_, lookedBack := m.analyzer.AsksWhen(e.Request, m.config.Now())
		return outside || len(e.Files) == 0 && (lookedBack || e.Evaded || !m.analyzer.Substantial(e.Request))
	})
	if when.To.IsZero() {
		return turns[max(0, len(turns)-lastFew):]
	}
	return turns
}

// hitsDuring answers a prompt that asks about a time.
func (m *Memory) hitsDuring(p Prompt, when query.When) (hits []Hit, silence string) {
	const smallest = 200
	request := m.overview(p.Scope, p.Dir, 0)
	request.Except = session.Key(p.Self)
	found, more := m.during(when, request, max(1, min(MaxHits, p.Budget/smallest)), func(s overview.Session) bool {
		return !s.Record.Archived && !m.catalogue.Muted(s.Record)
	})
	room, tail := p.Budget, ""
	if more > 0 {
		tail = render.More(more)
	}
	for i, s := range found {
		text := render.Stretch(s.turns, aftermath.Told(s.Fate), s.Open, (room-len(tail))/(len(found)-i)-len("\n"))
		if room -= len(text) + len("\n"); i == len(found)-1 {
			text += tail
		}
		hit := Hit{Line: lineOf(s.Record, text), Words: []string{}}
		if hit.Ref += fmt.Sprint("#t", s.turns[0].Turn); !slices.Contains(p.Given, hit.Ref) {
			hits = append(hits, hit)
		}
	}
	switch {
	case len(found) == 0:
		return nil, "it asks about a time at which this project had no work, or only sessions that are muted or archived"
	case len(hits) == 0:
		return nil, "the model already has the work of that time"
	}
	return hits, ""
}

// foundDuring answers a search that asks about a time.
func (m *Memory) foundDuring(s Search, when query.When) []Found {
	found, _ := m.during(when, m.overview(s.Scope, s.Dir, 0), s.Limit, func(one overview.Session) bool {
		return s.filter().Wants(one.Record) && one.Record.Ended >= s.Since.Unix()
	})
	return convert.Each(found, func(one stretch) Found {
		return Found{
			Session: m.describe(one.Record, one.turns[len(one.turns)-1].Time), Score: 1, Entry: one.turns[0].Turn + 1, Words: []string{},
			Excerpts: render.FoundStretch(one.turns, aftermath.Told(one.Fate), one.Open),
		}
	})
}
