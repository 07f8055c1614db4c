package recall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/correction"
	"gander/recall/internal/query"
	"gander/recall/internal/render"
	"gander/recall/internal/search"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/store"
)

// maxCorrections is the most that one prompt gets, which leaves room for a hit.
const maxCorrections = 2

// Correction is something that the person said against the work, and when.
type Correction struct {
	Session
	Said string `json:"said"`
	// Command or File is what had just been run or edited, if anything.
	Command string `json:"command,omitempty"`
	File    string `json:"file,omitempty"`
	Entry   int    `json:"entry"`
}

// Line tells it.
func (c Correction) Line() string {
	return render.Said(correction.Correction{Words: c.Said, Action: correction.Action{Command: c.Command, File: c.File}})
}

// Suggestion is a correction that is likely to be a lasting rule, in its latest wording.
type Suggestion struct {
	ID string `json:"id"`
	Correction
	// Sessions is how many it was said in.
	Sessions int `json:"sessions"`
	// Guard is a pattern for the command that it forbids, if it names one.
	Guard string `json:"guard,omitempty"`
}

func (m *Memory) correctionOf(c correction.Correction) Correction {
	return Correction{m.describe(c.Record, c.Time), c.Words, c.Command, c.File, c.Entry + 1}
}

// correctionsFor tells the corrections that bear on a prompt, and that the model does not have.
func (m *Memory) correctionsFor(p Prompt, q *query.Query, rules correction.Rules) (hits []Hit, told []correction.Correction) {
	const longest = 420
	about := rules.About(q)
	self, notes := m.catalogue.Record(session.Key(p.Self)), m.notes.For(catalogue.Scope(p.Scope).Holds)
	for _, c := range about[:min(len(about), maxCorrections)] {
		inContext := c.Record.Whole() == session.Key(p.Self) && c.Entry >= c.Record.Compacted || search.Inherited(self, c.Record, c.Time)
		noted := slices.ContainsFunc(notes, func(n storage.Note) bool { return n.Time >= c.Time && c.SettledBy(m.analyzer, n.Text) })
		if told = append(told, c); inContext || noted || slices.Contains(p.Given, c.Ref()) || slices.Contains(p.Given, c.Record.Ref()+handedOver) {
			continue
		}
		hit := Hit{Line: lineOf(c.Record, render.Correction(c, min(longest, p.Budget/maxCorrections-len("\n")))), Words: []string{}}
		if hit.Ref = c.Ref(); !p.Private {
			hit.Words = c.Shared(q)
		}
		hits = append(hits, hit)
	}
	return hits, told
}

// correctionsFound lists those that bear on a search.
func (m *Memory) correctionsFound(s Search, q *query.Query) (found []Correction) {
	for _, scope := range m.apart(s.Scope) {
		for _, c := range m.corrections.In(catalogue.Scope(scope), correction.Asked).About(q) {
			if c.Time >= s.Since.Unix() && s.filter().Wants(c.Record) && len(found) < min(s.Limit, MaxHits) {
				found = append(found, m.correctionOf(c))
			}
		}
	}
	return found
}

// apart splits the scope of all projects, since what one says takes nothing back in another.
func (m *Memory) apart(scope Scope) []Scope {
	if !scope.All {
		return []Scope{scope}
	}
	return convert.Each(m.catalogue.Projects(), func(name string) Scope { return Scope{Projects: []string{name}} })
}

func (m *Memory) suggestions(scope Scope) ([]correction.Suggestion, error) {
	steering, err := m.userData.Steering()
	notes := m.notes.For(catalogue.Scope(scope).Holds)
	return slices.DeleteFunc(m.corrections.In(catalogue.Scope(scope), correction.Unasked).Suggestions(), func(s correction.Suggestion) bool {
		return slices.ContainsFunc(s.IDs, func(id string) bool { return slices.Contains(steering.Dismissed, id) }) ||
			slices.ContainsFunc(notes, func(n storage.Note) bool { return s.CoveredBy(m.analyzer, n.Text) })
	}), err
}

// Suggested is a scope's likely rules that are neither notes nor dismissed, the most repeated first.
type Suggested struct {
	Suggestions []Suggestion `json:"suggestions"`
	// Further counts those beyond the limit.
	Further int `json:"further,omitempty"`
}

// Suggestions lists a scope's likely rules: all of them, if limit is 0.
func (m *Memory) Suggestions(scope Scope, limit int) (Suggested, error) {
	var all []correction.Suggestion
	for _, scope := range m.apart(scope) {
		found, err := m.suggestions(scope)
		if err != nil {
			return Suggested{}, err
		}
		all = append(all, found...)
	}
	slices.SortFunc(all, correction.Likelier)
	listed := all
	if limit > 0 {
		listed = all[:min(len(all), limit)]
	}
	return Suggested{convert.Each(listed, m.suggestionOf), len(all) - len(listed)}, nil
}

func (m *Memory) suggestionOf(s correction.Suggestion) Suggestion {
	return Suggestion{s.IDs[0], m.correctionOf(s.Correction), s.Sessions, s.Guard()}
}

// Dismiss takes a suggestion, of any project, off the list for good.
func (m *Memory) Dismiss(id string) (Suggestion, error) {
	s, err := m.suggestion(id)
	if err != nil {
		return Suggestion{}, err
	}
	return m.suggestionOf(s), m.userData.AddSteering(storage.Steering{Dismissed: s.IDs})
}

// Accept makes a note of a suggestion, for its project or for all. With text, that is the note.
func (m *Memory) Accept(id, text string, everywhere bool) (Suggestion, store.Note, error) {
	s, err := m.suggestion(id)
	if err != nil {
		return Suggestion{}, store.Note{}, err
	}
	project := m.catalogue.Project(s.Record)
	if everywhere {
		project = ""
	}
	note, err := m.Remember(project, cmp.Or(text, s.Words))
	if err == nil {
		err = m.userData.AddSteering(storage.Steering{Dismissed: s.IDs})
	}
	return m.suggestionOf(s), note, err
}

func (m *Memory) suggestion(id string) (correction.Suggestion, error) {
	for _, scope := range m.apart(Scope{All: true}) {
		found, err := m.suggestions(scope)
		if err != nil {
			return correction.Suggestion{}, err
		}
		if i := slices.IndexFunc(found, func(s correction.Suggestion) bool { return slices.Contains(s.IDs, strings.ToLower(id)) }); i >= 0 {
			return found[i], nil
		}
	}
	return correction.Suggestion{}, fmt.Errorf("there is no suggestion %.40q: `gander remember --suggest` lists them", id)
}
