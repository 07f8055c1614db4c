// Package overview says where a project's latest sessions stand: what each did, on which
// branch, and what of it is still open after all that came later.
package overview

import (
	"regexp"
	"slices"
	"strings"

	"gander/recall/internal/checkout"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/unfinished"
	"gander/recall/internal/work"
)

// summary is all that is kept of one revision of a session.
type summary struct {
	// ending is its last turn, or nil if that was only small talk.
	ending *excerpt.Excerpt
	unfinished.Account
	files []string
	trail checkout.Trail
	// last is the entry, and lastTime the time, that its branch is taken at.
	last      int
	lastTime  int64
	throwaway bool
	// used is its Reader's count of uses when it last was. It alone changes, under the Reader's lock.
	used int64
}

func summarise(a *query.Analyzer, r *session.Record, entries []session.Entry) *summary {
	e, told := excerpt.Ending(a, r, entries)
	log := e.Log()
	s := &summary{Account: unfinished.Of(a, log), trail: checkout.TrailOf(log), last: len(entries) - 1}
	edited := -1
	for _, f := range log.Files(0, len(entries)) {
		if f.UndoneAt == 0 && f.Standing < work.Elsewhere {
			s.files, edited = append(s.files, strings.Clone(f.Name)), max(edited, f.Last)
		}
	}
	if edited >= 0 { // it may have gone on to leave the branch
		s.last = edited
	}
	s.lastTime = entries[s.last].Time
	if told {
		e.Findings = unfinished.Without(e.Findings, slices.Concat(s.Open, s.Done))
		s.ending = new(e.Detached())
	}
	s.throwaway = edited < 0 && onlyAsked(a, log) && !slices.ContainsFunc(s.Open, isWork)
	return s
}

// isWork takes a request that was cut short for that, unless it is plainly a question.
func isWork(i unfinished.Item) bool {
	return i.Kind == unfinished.Failing || i.Kind == unfinished.ToDo || i.Kind == unfinished.Interrupted && !prose.Asks(i.Text)
}

// inquiry opens a request for nothing but an answer.
var inquiry = regexp.MustCompile(`(?i)^(?:(?:hi|hey|hello|ok|so|please|quick (?:one|question|q))\W+)*(?:what|what's|whats|which|who|where|when|why|how|is|are|does|do (?:i|we|you)|can i|explain|tell me|remind me|show|list|say|print|define|translate|convert|count)\b`)

// onlyAsked reports whether a session was a short question or two, and hardly a look at anything.
func onlyAsked(a *query.Analyzer, log *work.Log) bool {
	const mostQuestions, mostLooks, longestQuestion = 2, 3, 200
	questions, looks := 0, 0
	for i, e := range log.Entries {
		switch text := strings.TrimSpace(e.Text); {
		case e.Kind == session.Assistant, e.Kind == session.User && !a.Substantial(text):
		case e.Kind != session.User:
			if looks++; looks > mostLooks || log.Changes(i) {
				return false
			}
		case len(text) > longestQuestion || strings.Contains(text, "\n") || !inquiry.MatchString(text) && !prose.Asks(text):
			return false
		default:
			questions++
		}
	}
	return questions <= mostQuestions
}
