package recall

import (
	"fmt"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/render"
)

// Transcript is a session as gander keeps it.
type Transcript struct {
	Session
	// Deleted says that goose no longer has it.
	Deleted bool `json:"deleted"`
	// Cleared says that it is text which was taken out of a session that went on.
	Cleared  bool      `json:"cleared,omitempty"`
	Messages []Message `json:"messages"`
	// Others are the other sessions that have had this id.
	Others []Session `json:"others,omitempty"`
	// Parts are the rest of this session: what was cleared from it, or said in another folder.
	Parts []Session `json:"parts,omitempty"`
}

// Message is an entry, for people and scripts.
type Message struct {
	Kind   string `json:"kind"`
	Time   int64  `json:"time"`
	Text   string `json:"text"`
	Output string `json:"output,omitempty"`
	Status string `json:"status,omitempty"`
}

// Digest is a session summed up for another to continue from.
type Digest struct {
	Session
	Text string `json:"digest"`
}

// Transcript reads a session. Of several with one id, the live one is meant.
func (m *Memory) Transcript(ref string, scope Scope) (Transcript, error) {
	all, err := m.catalogue.LookUp(ref, catalogue.Scope(scope))
	if err != nil {
		return Transcript{}, err
	}
	r := all[0]
	entries, err := m.catalogue.Read(r)
	t := Transcript{Session: m.describe(r.Record, r.Started), Deleted: m.catalogue.Deleted(r), Cleared: r.Archived && catalogue.IsCleared(r.Record)}
	for _, e := range entries {
		message := Message{Kind: e.Kind.String(), Time: e.Time, Text: e.Text, Output: e.Output}
		if !e.Kind.Talk() {
			message.Status = e.Status.String()
		}
		t.Messages = append(t.Messages, message)
	}
	for _, other := range all[1:] {
		if described := m.describe(other.Record, other.Started); other.Whole() == r.Whole() {
			t.Parts = append(t.Parts, described)
		} else {
			t.Others = append(t.Others, described)
		}
	}
	return t, err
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
	return Digest{m.describe(r.Record, r.Started), render.Digest(m.analyzer, r.Record, entries)}, nil
}
