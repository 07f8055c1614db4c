// Package excerpt works out what happened in the part of a session that bears on
// a question: what was asked, what came of it, what worked and what changed.
// Package render words that.
package excerpt

import (
	"cmp"
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
)

// Excerpt is one turn of a session. Its texts are lists of sentences.
type Excerpt struct {
	Record    *session.Record
	Turn      int // its first entry
	Time      int64
	Asked     []string
	Concluded []string
	Answered  bool     // the model replied, if only with "Done."
	Seen      []string // the matching entry, where it is neither of those
	Commands  []string
	Files     []string
}

// scanned bounds the text that an excerpt is chosen from.
const scanned = 16 << 10

// Around tells the turn that an entry is in.
func Around(a *query.Analyzer, r *session.Record, entries []session.Entry, at int) Excerpt {
	const commands, files = 2, 4
	t, start := session.TurnAround(entries, at, a.Substantial)
	asked := t.Asked()
	e := Excerpt{
		Record: r, Turn: start, Time: cmp.Or(entries[at].Time, r.Ended), Asked: prose.Sentences(asked[:min(len(asked), scanned)]),
		Concluded: Concluded(a, t), Answered: t.Answered(), Commands: Worked(t, commands), Files: t.Edited(r.Dir),
	}
	e.Files = e.Files[:min(len(e.Files), files)]
	switch match := entries[at]; {
	case match.Kind == session.Assistant:
		if said := findings(match.Text); !slices.Equal(said, e.Concluded) {
			e.Seen = said
		}
	case match.Kind == session.User && match.Text != asked, !match.Kind.Talk():
		e.Seen = prose.Sentences(match.Output)
		if !slices.Contains(e.Commands, match.Text) && match.Kind != session.Edit {
			e.Seen = append(prose.Sentences(match.Text), e.Seen...)
		}
	}
	return e
}

// Ending tells a session's last turn, unless that was only small talk.
func Ending(a *query.Analyzer, r *session.Record, entries []session.Entry) (Excerpt, bool) {
	e := Around(a, r, entries, len(entries)-1)
	e.Time = cmp.Or(r.Ended, e.Time)
	return e, a.Substantial(strings.Join(e.Asked, " ")) || len(e.Files)+len(e.Commands) > 0 || a.Substantial(r.Title)
}
