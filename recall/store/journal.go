package store

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"gander/recall/history"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// MaxConversations is how many the journal holds. The oldest go first.
const MaxConversations = storage.MaxConversations

// MaxRecalls is how many the log holds. The oldest go first.
const MaxRecalls = storage.MaxRecalls

// Recall is what happened at one hook: what the model was given, or why nothing.
type Recall struct {
	Time      time.Time `json:"time"`
	SessionID string    `json:"session_id"`
	Project   string    `json:"project"`
	Event     string    `json:"event"`
	Prompt    string    `json:"prompt"` // redacted, and only its start
	Hits      []Given   `json:"hits"`
	// Injected is each file's block, or a hook's reason, exactly as given.
	Injected []Injection `json:"injected"`
	Bytes    int         `json:"bytes"`
	Silence  string      `json:"silence,omitempty"`
	Remarks  []string    `json:"remarks,omitempty"`
	// Fix says what would mend a silence whose cause is in how goose is set up.
	Fix    string  `json:"fix,omitempty"`
	Millis float64 `json:"latency_ms"`
	// Refs names every session whose text this holds.
	Refs []string `json:"refs"`
}

// Quoted lists the refs of the sessions that the model was told of, in the brief or as hits.
func (r Recall) Quoted() (refs []string) {
	for _, ref := range r.Refs[min(1, len(r.Refs)):] { // the first is that of the session that was prompted
		ref, _, _ = strings.Cut(ref, "#")
		refs = append(refs, ref)
	}
	return refs
}

// RefOf tells a hit's session from others that have had its id.
func (r Recall) RefOf(hit Given) string {
	if hit.Ref != "" {
		return hit.Ref
	}
	for _, ref := range slices.Backward(r.Quoted()) {
		if strings.HasPrefix(ref, hit.SessionID+"@") {
			return ref
		}
	}
	return hit.SessionID
}

// Given is a hit and the words that earned it.
type Given struct {
	SessionID string   `json:"session_id"`
	Words     []string `json:"words"`
	// Ref tells the session from others that have had its id. Older entries lack it: use Recall.RefOf.
	Ref string `json:"ref,omitempty"`
}

// Injection is text that was put before the model.
type Injection struct {
	Channel string `json:"channel"`
	Text    string `json:"text"`
}

// Conversation is what a running session has been given so far.
type Conversation struct {
	history.Key
	Project string `json:"project"`
	// FirstRow is the session's first row in goose's store when last seen.
	FirstRow int64 `json:"first_row"`
	Prompts  int   `json:"prompts"`
	// Brief is fixed once Prompts is above zero.
	Brief []Line `json:"brief"`
	// Block is the hits in AGENTS.md, which were added on Additions occasions.
	Block     []Line `json:"block"`
	Additions int    `json:"additions"`
	// Sent is the refs of the hits that went out in turn contexts.
	Sent []string `json:"sent"`
	// Sending is those of Sent that the last prompt added, when the newest row of
	// goose's store was LastRow.
	Sending []string `json:"sending,omitempty"`
	LastRow int64    `json:"last_row,omitempty"`
	// Context is a row from which on no turn context had been compacted when last seen.
	Context int64 `json:"context,omitempty"`
	// Helped holds the marks of advice.
	//
	// Deprecated: use the methods Advised, MarkAdvised and UnmarkAdvised.
	Helped []string `json:"helped"`
}

// maxMarks bounds what is remembered of one session's advice. It then gets no more.
const maxMarks = 200

// Advised reports whether advice that has any of some marks has been given, or
// no more may be.
func (c Conversation) Advised(marks ...string) bool {
	return len(c.Helped) >= maxMarks || slices.ContainsFunc(marks, func(mark string) bool { return slices.Contains(c.Helped, mark) })
}

// MarkAdvised notes that advice has been given.
func (c *Conversation) MarkAdvised(marks ...string) { c.Helped = slices.Concat(c.Helped, marks) }

// UnmarkAdvised takes a mark away, and reports whether it was there.
func (c *Conversation) UnmarkAdvised(mark string) bool {
	i := slices.Index(c.Helped, mark)
	if i >= 0 {
		c.Helped = slices.Concat(c.Helped[:i], c.Helped[i+1:])
	}
	return i >= 0
}

// Line is text for the model, and what it was made from: a note or a session.
type Line struct {
	Text string         `json:"text"`
	Note int64          `json:"note,omitempty"`
	Ref  string         `json:"ref,omitempty"`
	Key  history.Key    `json:"key,omitzero"`
	Read history.Cursor `json:"read,omitzero"`
}

// Journal is the log of recalls, and what each running session has been given.
type Journal struct{ data *storage.UserData }

// JournalOf is for package recall, whose Memory hands the journal out.
func JournalOf(data *storage.UserData) *Journal { return &Journal{data} }

// Write stores recalls and the latest state of conversations, all or none.
func (j *Journal) Write(recalls []Recall, conversations []Conversation, now time.Time) error {
	var failures error
	encode := func(value any) []byte {
		data, err := json.Marshal(value)
		failures = errors.Join(failures, err)
		return data
	}
	var log []storage.Recall
	for _, r := range recalls {
		log = append(log, storage.Recall{Time: r.Time, Project: r.Project, HasHits: len(r.Hits) > 0, JSON: encode(r)})
	}
	var states []storage.Conversation
	for _, c := range conversations {
		states = append(states, storage.Conversation{Key: session.Key(c.Key), JSON: encode(c)})
	}
	if failures != nil {
		return failures
	}
	return j.data.WriteJournal(log, states, now)
}

// Recalls lists the latest recalls, newest first: all, or those with a hit.
func (j *Journal) Recalls(limit int, onlyHits bool) ([]Recall, error) {
	return storage.Recalls[Recall](j.data, limit, onlyHits)
}

// Conversations lists the stored conversations, oldest first.
func (j *Journal) Conversations() ([]Conversation, error) {
	return storage.Conversations[Conversation](j.data)
}

// RecallsPerDay counts the prompts that got a hit on each of the last days,
// oldest first.
func (j *Journal) RecallsPerDay(now time.Time, days int) ([]int, error) {
	return j.data.RecallsPerDay(now, days)
}
