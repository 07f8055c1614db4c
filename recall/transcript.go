package recall

import (
	"cmp"
	"fmt"
	"slices"

	"gander/recall/history"
	"gander/recall/store"
)

// Transcript is a session as gander keeps it.
type Transcript struct {
	Session
	// Deleted says that goose no longer has it.
	Deleted  bool      `json:"deleted"`
	Messages []Message `json:"messages"`
	// Others are the other sessions that have had this id.
	Others []Session `json:"others,omitempty"`
}

// Message is an entry, for people and scripts.
type Message struct {
	Kind   string `json:"kind"`
	Time   int64  `json:"time"`
	Text   string `json:"text"`
	Output string `json:"output,omitempty"`
	Status string `json:"status,omitempty"`
}

// known is a session that is indexed, or deleted and still readable.
type known struct {
	*store.Record
	deleted bool
}

// known lists the sessions that pick accepts: the indexed ones first,
// and the newest first among those.
func (m *Memory) known(pick func(*store.Record) bool) ([]known, error) {
	deleted, err := m.Kept.Deleted(m.config.Now())
	m.mu.RLock()
	defer m.mu.RUnlock()
	var all []known
	for _, r := range m.revisions {
		if r.Entries > 0 && pick(r) {
			all = append(all, known{r, false})
		}
	}
	slices.SortFunc(all, func(a, b known) int { return cmp.Compare(b.Created, a.Created) })
	for i := range deleted {
		if r := &deleted[i]; pick(r) && !slices.ContainsFunc(all, func(k known) bool { return k.Key == r.Key }) {
			all = append(all, known{r, true})
		}
	}
	return all, err
}

// lookUp finds the sessions that an id, or an id and creation time, may mean.
func (m *Memory) lookUp(ref string, scope Scope) ([]known, error) {
	all, err := m.known(func(r *store.Record) bool { return (r.ID == ref || r.Ref() == ref) && scope.holds(r.Project) })
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("there is no session %.80q: `gander search` shows ids", ref)
	}
	return all, err
}

func (m *Memory) read(k known) ([]history.Entry, error) {
	if k.deleted {
		return m.Kept.DeletedEntries(k.Key)
	}
	return m.entries(k.Record, true)
}

// Transcript reads a session. Of several with one id, the live one is meant.
func (m *Memory) Transcript(ref string, scope Scope) (Transcript, error) {
	all, err := m.lookUp(ref, scope)
	if err != nil {
		return Transcript{}, err
	}
	entries, err := m.read(all[0])
	t := Transcript{Session: describe(all[0].Record, all[0].Started), Deleted: all[0].deleted || !m.current(all[0].Head)}
	for _, e := range entries {
		message := Message{Kind: e.Kind.String(), Time: e.Time, Text: e.Text, Output: e.Output}
		if !e.Kind.Talk() {
			message.Status = e.Status.String()
		}
		t.Messages = append(t.Messages, message)
	}
	for _, other := range all[1:] {
		t.Others = append(t.Others, describe(other.Record, other.Started))
	}
	return t, err
}
