// Package excerpt works out what happened in the part of a session that bears on
// a question: what was asked, what came of it, and what the person said against
// that. Package render words it.
//
// It never tells as a success what failed, was undone or was rejected.
package excerpt

import (
	"cmp"
	"slices"
	"strings"

	"gander/recall/internal/convert"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
)

// Excerpt is one turn of a session.
type Excerpt struct {
	Record *session.Record
	Turn   int // its first entry
	Time   int64
	// Asked is the request's title, or its first real sentences.
	Asked []string
	// Request is the start of all its text.
	Request string
	Outcome
	// Seen is the matching entry, where that is none of the above.
	Seen []string
	// Worked is the command that checked the change, or "".
	Worked string
	// Failing says that the last tests after it failed, and that no others passed.
	Failing bool
	// Files are those that were changed and stayed so, the project's own first.
	Files []string
	// Since is for a caller that has looked.
	Since Since

	log *work.Log
	end int
}

// Since is what has become of some work.
type Since struct {
	// Branch is the work's, if that is neither the present one nor known to be merged.
	Branch   string
	Unmerged bool
	// Reverted is when its commit was, or 0.
	Reverted int64
	Files    []Drift
}

// Drift is a file that is no longer as the work knew it. With neither To nor Deleted, it is much changed.
type Drift struct {
	Name, To string
	// Gone says that it is not known which of the two.
	Deleted, Gone bool
}

// scanned bounds the text that an excerpt is chosen from.
const scanned = 16 << 10

// Around tells the turn that an entry is in, with any sequels.
func Around(a *query.Analyzer, r *session.Record, log *work.Log, at int) Excerpt {
	t, entries := teller{a, log}, log.Entries
	turn, start := session.TurnAround(entries, at, t.opens)
	e := t.tell(r, start, t.withSequels(start, start+len(turn)))
	e.Time = cmp.Or(entries[at].Time, r.Ended)
	switch match := entries[at]; {
	case e.Against != nil || e.retracts(): // what merely matched may be the very thing that was taken back
	case match.Kind == session.Assistant && at != e.answer:
		e.Seen = Texts(findings(match.Text))
	case match.Kind == session.User && (at != start || len(e.Findings) == 0):
		e.Seen = slices.DeleteFunc(Written(match.Text), func(s string) bool { return slices.Contains(e.Asked, s) })
	case !match.Kind.Talk() && match.Kind != session.Edit:
		e.Seen = prose.Sentences(match.Output)
		if match.Status == session.Failed {
			e.Seen = append([]string{"`" + prose.Clip(prose.OneLine(match.Text), 80) + "` failed:"}, e.Seen...)
		} else if !strings.Contains(match.Text, "\n") && match.Text != e.Worked {
			e.Seen = append([]string{match.Text}, e.Seen...)
		}
	}
	return e
}

// All tells each of a session's turns.
func All(a *query.Analyzer, r *session.Record, entries []session.Entry) (all []Excerpt) {
	t, start := teller{a, work.NewLog(r, entries)}, 0
	for _, turn := range session.Turns(entries, t.opens) {
		all = append(all, t.tell(r, start, start+len(turn)))
		start += len(turn)
	}
	return all
}

// Ending tells a session's last turn, unless that was only small talk.
func Ending(a *query.Analyzer, r *session.Record, entries []session.Entry) (Excerpt, bool) {
	last := len(entries) - 1
	if withdrawn, _ := Withdraws(entries[last].Text); withdrawn {
		for last > 0 && entries[last].Kind == session.User { // what was taken back before any answer
			last--
		}
	}
	e := Around(a, r, work.NewLog(r, entries), last)
	e.Time = cmp.Or(r.Ended, e.Time)
	const longLook = 8 // entries, as after "review it again"
	looked := len(e.Findings) > 0 && e.end-e.Turn >= longLook
	return e, !e.Evaded && (a.Substantial(e.Request) || looked || len(e.Files) > 0 || e.Worked != "" || a.Substantial(r.Title) || !isQuestion(e.Request) && e.changedAnything())
}

// changedAnything reports whether the turn ran something that does, such as a migration.
func (e Excerpt) changedAnything() bool {
	for i := e.Turn; i < e.end; i++ {
		if e.log.Changes(i) {
			return true
		}
	}
	return false
}

// End is the entry after the turn's last.
func (e Excerpt) End() int { return e.end }

// Log is the whole session.
func (e Excerpt) Log() *work.Log { return e.log }

// Detached returns what was asked and what came of it, without the entries' memory or its Log.
func (e Excerpt) Detached() Excerpt {
	own := func(all []Finding) []Finding {
		return convert.Each(all, func(f Finding) Finding { return Finding{strings.Clone(f.Text), f.Kind} })
	}
	e.Asked, e.Files, e.Findings = convert.Each(e.Asked, strings.Clone), convert.Each(e.Files, strings.Clone), own(e.Findings)
	if a := e.Against; a != nil {
		e.Against = &Attempt{own(a.Tried), strings.Clone(a.Objection), a.Reasoned, a.Undone}
	}
	e.Request, e.Seen, e.Worked, e.log = "", nil, strings.Clone(e.Worked), nil
	return e
}

// OnlyProbed reports whether the turn changed nothing, and its answer rests on
// how things stood at that moment.
func (e Excerpt) OnlyProbed() bool { return e.log.OnlyProbed(e.Turn, e.end) }

// teller tells the turns of one session.
type teller struct {
	*query.Analyzer
	*work.Log
}

func (t teller) tell(r *session.Record, from, to int) Excerpt {
	request := session.Turn(t.Entries[from:to]).Asked()
	e := Excerpt{Record: r, Turn: from, Request: request[:min(len(request), scanned)], log: t.Log, end: to}
	e.Asked = t.asked(e.Request, r.Title)
	files := t.Files(from, to)
	var kept int
	e.Outcome, kept = t.outcome(from, to, files)
	files = slices.DeleteFunc(files, func(f work.File) bool { return f.UndoneAt != 0 || f.Last < kept })
	e.Files = names(files)
	if changed := t.lastChange(files, max(from, kept), to); changed >= 0 && !e.retracts() {
		e.Worked = t.Checked(changed+1, to)
		if main, _ := shell.Parse(e.Worked).Main(); len(files) > 0 && (e.Worked == "" || main.Check() < shell.Tests) && t.EndedFailing(changed+1, to) {
			e.Worked, e.Failing = "", true
		}
	}
	return e
}

// names leaves out scratch files, and what is not the project's if there is anything that is.
func names(files []work.File) (names []string) {
	for _, f := range files {
		if f.Standing < work.Elsewhere || f.Standing == work.Elsewhere && files[0].Standing == f.Standing {
			names = append(names, f.Name)
		}
	}
	return names
}

// lastChange is the entry after which a check says something of the turn's work,
// or -1 if it changed nothing.
func (t teller) lastChange(files []work.File, from, to int) int {
	last := -1
	for _, f := range files {
		if f.Standing == files[0].Standing && f.Standing != work.Scratch {
			last = max(last, f.Last)
		}
	}
	// With no edit, a command may have been the change, as installing a package is.
	for i := from; i < to && last < 0 && len(files) == 0; i++ {
		if main, _ := t.Line(i).Main(); t.Changes(i) && len(t.Edits(i)) == 0 && len(t.Git(i)) == 0 && t.Entries[i].Kind == session.Command && main.Check() == shell.NoCheck {
			last = i
		}
	}
	return last
}
