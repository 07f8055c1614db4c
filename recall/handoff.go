package recall

import (
	"fmt"
	"slices"
	"strings"

	"gander/recall/internal/aftermath"
	"gander/recall/internal/brief"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/checkout"
	"gander/recall/internal/correction"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/render"
	"gander/recall/internal/session"
	"gander/recall/internal/unfinished"
)

// Digest is a session summed up for another to continue from.
type Digest struct {
	Session
	Text string `json:"digest"`
}

// Digest sums a session up in under 7,000 bytes, which fits any command line.
func (m *Memory) Digest(ref string) (Digest, error) {
	all, err := m.catalogue.LookUp(ref, catalogue.Everywhere)
	if err != nil {
		return Digest{}, err
	}
	r := all[0]
	entries, err := m.catalogue.Read(r)
	if err != nil {
		return Digest{}, fmt.Errorf("reading session %s: %w", ref, err)
	}
	if len(entries) == 0 {
		return Digest{}, fmt.Errorf("session %s has just changed: try again", ref)
	}
	h := render.Handoff{Turns: excerpt.All(m.analyzer, r.Record, entries)}
	log, scope := h.Turns[0].Log(), catalogue.Scope{Projects: []string{m.catalogue.Project(r.Record)}}
	h.Open, h.Corrections = unfinished.Of(m.analyzer, log).Open, m.corrections.In(scope, correction.Asked).Of(r.Record)
	h.Branch = m.aftermath.From("").Fate(aftermath.Stretch{Record: r.Record, Trail: checkout.TrailOf(log), Entry: len(entries) - 1}).Branch
	for s := range m.overviews.Latest(m.overview(Scope(scope), "", brief.Depth)) {
		if s.Record.Key == r.Key && !s.Throwaway { // later sessions may have closed some of it
			h.Open = slices.Concat(s.Open, s.Restated)
		}
		if s.Record.Ended < r.Ended {
			break
		}
	}
	return Digest{m.describe(r.Record, r.Started), render.Digest(h)}, nil
}

// handedOver ends the ref of a session that the model has a digest of.
const handedOver = "#digest"

// HandedOver returns, for a prompt that is a digest, the refs to give as Given from then on.
func (m *Memory) HandedOver(prompt Redacted, scope Scope) (refs []string) {
	_, rest, _ := strings.Cut(prompt.text, render.HandoffOpening)
	_, rest, _ = strings.Cut(rest, " session ")
	id, rest, _ := strings.Cut(rest, ".\n")
	if !strings.HasPrefix(rest, session.HandoffStart) {
		return nil
	}
	for _, r := range m.catalogue.WithID(id) {
		if m.catalogue.Sees(catalogue.Scope(scope), r.Shelf) {
			refs = append(refs, r.Ref(), r.Ref()+handedOver)
		}
	}
	return refs
}
