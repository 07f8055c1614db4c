// Package correction finds what the person said against the work, and knows when that
// bears on a later prompt.
//
// It errs towards missing one. Most messages with "never" or "don't" in them describe
// a bug, or bound a single task.
package correction

import (
	"fmt"
	"slices"
	"strings"

	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// Correction is one thing that the person said about how the work is to be done.
type Correction struct {
	Record *session.Record
	Entry  int
	Time   int64
	// Words are their own.
	Words string
	Action

	// said is Time as its entry has it, which may be 0.
	said int64
	tone
	// answersOnly says that it means nothing but as the end of an earlier rule, like "you can push now".
	answersOnly bool
	sides
	subject subject
}

// Ref names a correction among what a session has been given.
func (c *Correction) Ref() string { return fmt.Sprint(c.Record.Ref(), "#c", c.Entry) }

// Lasting reports whether it was plainly meant for later work too.
func (c *Correction) Lasting() bool { return c.reach == lasting || c.lasts }

// IsAllOf reports whether a turn has nothing to add to a correction: it was said there, and
// no file was changed, whether or not that stood.
func (c *Correction) IsAllOf(e excerpt.Excerpt) bool {
	return e.Record.Key == c.Record.Key && c.Entry >= e.Turn && c.Entry < e.End() && len(e.Files) == 0 && (e.Against == nil || len(e.Log().Files(e.Turn, e.End())) == 0)
}

// WasAgainst reports whether a command line runs the very command that was corrected.
func (c *Correction) WasAgainst(line string) bool {
	return c.Command != "" && c.named > 0 && (line == c.Command || strings.HasSuffix(line, "&& "+c.Command))
}

// Marker is the term by which the index finds the messages that are corrections.
var Marker = token.Exact("correction", "")

// IndexTerms returns the terms to add to an entry.
func IndexTerms(log *work.Log, i int) []token.Token {
	if s, _ := at(log, i); s.rule == "" {
		return nil
	}
	return []token.Token{{Term: Marker, Extra: true}}
}

// at reads an entry, which is no correction if it has no rule. The action is given only where it
// is what makes it one: another program was asked for.
func at(log *work.Log, i int) (statement, Action) {
	if log.Entries[i].Kind != session.User {
		return statement{}, Action{}
	}
	before := exchangeBefore(log, i)
	setting, words := before.setting(), log.Entries[i].Text
	s := stated(words, setting)
	if isShort(words) {
		s = remarked(log, i, setting, s)
	}
	if s.rule != "" && onlyQuotes(words, setting) {
		s = statement{}
	}
	if (s.rule == "" || s.tentative) && setting.worked && namesRival(words) {
		action, ok := swap(log, i)
		if !ok {
			action, ok = before.rival(words)
		}
		if ok && !theCues().temporary.MatchString(lower(words)) {
			return statement{words: prose.OneLine(words), rule: lower(words), tone: tone{reach: general, changes: s.changes}}, action
		}
	}
	return s, Action{}
}

// read makes a correction of an entry, or returns nil. It holds none of the entries' memory,
// and has no place in its session yet.
func read(a *query.Analyzer, log *work.Log, i int) *Correction {
	s, action := at(log, i)
	if s.rule == "" {
		return nil
	}
	before := exchangeBefore(log, i)
	if !action.swapped {
		action = before.action(s)
	}
	c := Correction{said: log.Entries[i].Time, Words: strings.Clone(s.words), Action: action.detached(), tone: s.tone}
	if action.swapped && (s.reach == general || strings.HasPrefix(s.rule, "it's ") && !theCues().temporary.MatchString(s.rule)) {
		c.reach = lasting
	}
	if c.sides = sidesOf(a, s, c.Action); c.isWithdrawn(a, exchangeAfter(log, i)) {
		return nil
	}
	c.answersOnly = s.tentative || s.lifts && !s.lays && len(c.wanted)+len(c.banned) == 0
	if c.subject = subjectOf(a, c, s.rule, before); c.subject.empty() {
		return nil
	}
	return &c
}

// isWithdrawn reports whether the person's next message took a correction back.
func (c *Correction) isWithdrawn(a *query.Analyzer, answer exchange) bool {
	if answer.to == len(answer.Entries) || answer.setting().asked { // which that message is then about
		return false
	}
	next := answer.Entries[answer.to].Text
	plainly, apologises := excerpt.Withdraws(next)
	return plainly || apologises && termsOf(a, next).shared(slices.Concat(c.against...).telling()) > 0
}
