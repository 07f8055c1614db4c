package recall

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
)

// Transcript is a session as gander keeps it.
type Transcript struct {
	Session
	// Expired says that its agent has dropped it for its age, and gander has the only copy.
	Expired bool `json:"expired,omitempty"`
	// Deleted says that its agent no longer has it.
	Deleted bool `json:"deleted"`
	// Cleared says that it is text which was taken out of a session that went on.
	Cleared bool `json:"cleared,omitempty"`
	Muted   bool `json:"muted"`
	// Messages are some of the Total, from number First on. The first of all is 1.
	Messages []Message `json:"messages"`
	First    int       `json:"first"`
	Total    int       `json:"total"`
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
	// Diff is an edit's lines, each after a -, a + or a space.
	Diff string `json:"diff,omitempty"`
}

// Cut reports whether the edit was longer than its Diff.
func (m Message) Cut() bool { return strings.HasSuffix(m.Diff, " "+session.Unkept) }

// Window is the part of a session that is wanted.
type Window struct {
	// From is the number of its first message, from 1. Limit is how many it has, or 0 for no limit.
	From  int `json:"from"`
	Limit int `json:"limit"`
	// Diffs asks for Message.Diff.
	Diffs bool `json:"diffs"`
}

// Transcript reads a session. Of several with one id, the live one is meant. Another agent's
// id is never reused, and stands for what the session said in every folder that the scope sees.
func (m *Memory) Transcript(ref string, scope Scope) (Transcript, error) {
	return m.Within(ref, scope, Window{})
}

// Within is Transcript, for part of a session. It reads no more than that.
func (m *Memory) Within(ref string, scope Scope, w Window) (Transcript, error) {
	all, err := m.catalogue.LookUp(ref, catalogue.Scope(scope))
	if err != nil {
		return Transcript{}, err
	}
	r, stays := all[0], slices.Clone(all[:1])
	for session.AgentOf(r.ID) != Goose && !strings.Contains(ref, "@") && len(all) > 1 && !r.Archived && !all[1].Archived {
		stays, all = slices.Insert(stays, 0, all[1]), slices.Delete(all, 1, 2)
	}
	t := Transcript{
		Session: m.describe(r.Record, r.Started), Expired: m.expired(r.Record), Deleted: m.catalogue.Deleted(r), Cleared: r.Archived && catalogue.IsCleared(r.Record),
		Muted: m.catalogue.Muted(r.Record), First: max(w.From, 1), Messages: []Message{},
	}
	for _, stay := range stays {
		length, err := m.catalogue.Length(stay)
		if err != nil {
			return t, err
		}
		from, wanted := max(t.First-1-t.Total, 0), cmp.Or(w.Limit, math.MaxInt32)-len(t.Messages)
		if t.Total += length; from >= length || wanted <= 0 {
			continue
		}
		entries, err := m.catalogue.ReadBetween(stay, from, from+min(wanted, math.MaxInt32-from))
		if err != nil {
			return t, err
		}
		for _, e := range entries {
			t.Messages = append(t.Messages, messageOf(e, w.Diffs))
		}
	}
	for _, other := range all[1:] {
		if described := m.describe(other.Record, other.Started); other.Whole() == r.Whole() {
			t.Parts = append(t.Parts, described)
		} else {
			t.Others = append(t.Others, described)
		}
	}
	return t, nil
}

func messageOf(e session.Entry, withDiff bool) Message {
	message := Message{Kind: e.Kind.String(), Time: e.Time, Text: e.Text, Output: e.Output}
	if !e.Kind.Talk() {
		message.Status = e.Status.String()
	}
	if e.Kind != session.Edit || !withDiff {
		return message
	}
	if e.Change == (session.Change{}) && e.Status != session.Failed { // an earlier gander kept only this
		e.Change.After = e.Output
	}
	message.Diff = e.Change.Diff()
	return message
}

// Talk returns the transcript without what its tools put out.
func (t Transcript) Talk() Transcript {
	t.Messages = slices.Clone(t.Messages)
	for i := range t.Messages {
		t.Messages[i].Output, t.Messages[i].Diff = "", ""
	}
	return t
}
