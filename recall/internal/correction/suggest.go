package correction

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"gander/recall/internal/query"
)

// Suggestion is a correction that is likely to be a rule.
type Suggestion struct {
	// Correction is its latest wording.
	Correction
	// IDs name each of its wordings, the latest first, so that one that was dismissed
	// stays so when it is said again.
	IDs []string
	// Sessions is how many it was said in.
	Sessions int
}

// Suggestions lists the likely rules, in no order.
func (r Rules) Suggestions() (all []Suggestion) {
	groups := map[int][]*Correction{}
	for i, c := range r.all {
		if last := r.standing(i); c.reach > pointed && !c.answersOnly && (last == i || r.all[last].repeats(c)) {
			groups[last] = append(groups[last], c)
		}
	}
	for _, group := range groups {
		if len(group) == 1 && !group[0].Lasting() { // most are, and their sources need not be asked
			continue
		}
		if group = slices.DeleteFunc(group, func(c *Correction) bool { return !r.quotable(c.Record) }); len(group) == 0 {
			continue
		}
		// A fork has its parent's messages, at the same times.
		group = slices.CompactFunc(group, func(a, b *Correction) bool { return a.Time == b.Time && a.Words == b.Words })
		s, sessions := Suggestion{Correction: *group[0]}, map[string]bool{}
		for _, c := range group {
			s.IDs, sessions[c.Record.Whole().Ref()] = append(s.IDs, c.id()), true
		}
		if at := slices.IndexFunc(group, func(c *Correction) bool { return c.named > 0 }); at > 0 && s.named == 0 {
			s.Action = group[at].Action
		}
		if s.Sessions = len(sessions); s.Sessions > 1 || slices.ContainsFunc(group, (*Correction).Lasting) {
			all = append(all, s)
		}
	}
	return all
}

// Likelier orders suggestions, the most repeated first.
func Likelier(a, b Suggestion) int {
	return cmp.Or(b.Sessions-a.Sessions, cmp.Compare(b.Time, a.Time), strings.Compare(a.IDs[0], b.IDs[0]))
}

// id is the same after the index is rebuilt, and gives none of the words away.
func (c *Correction) id() string {
	const size = 4
	sum := sha256.Sum256([]byte(c.Record.Ref() + "\x00" + c.Words))
	return hex.EncodeToString(sum[:size])
}

// CoveredBy reports whether a note already says what a correction does.
func (c *Correction) CoveredBy(a *query.Analyzer, note string) bool {
	own := c.all.telling()
	if len(own) == 0 {
		own = c.all
	}
	other := asRule(a, note)
	return other.repeats(c) || len(own) > 0 && 4*own.shared(other.all) >= 3*len(own) && !c.contradicts(other)
}

// SettledBy reports whether a later note says the same as a correction, or takes it back.
func (c *Correction) SettledBy(a *query.Analyzer, note string) bool {
	return c.CoveredBy(a, note) || asRule(a, note).contradicts(c)
}

func asRule(a *query.Analyzer, note string) *Correction {
	return &Correction{tone: tone{reach: lasting}, sides: sidesOf(a, statement{rule: lower(note)}, Action{})}
}
