package daemon

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"gander/recall/history"
	"gander/recall/store"
)

const (
	// journalDelay keeps writing the journal out of the way of the hook that
	// caused it.
	journalDelay = 500 * time.Millisecond
	// maxUnwritten bounds the recalls that wait for a disk with no room.
	maxUnwritten = 500
)

// journal holds what each running session has been given, and the log of
// recalls. It serves from memory, and writes behind.
type journal struct {
	kept    *store.Kept
	log     *slog.Logger
	changed chan struct{}
	writing sync.Mutex

	mu            sync.Mutex
	conversations map[history.Key]store.Conversation
	order         []history.Key // oldest first
	dirty         map[history.Key]bool
	recalls       []store.Recall
	failure       error
}

func newJournal(kept *store.Kept, log *slog.Logger) *journal {
	j := &journal{kept: kept, log: log, changed: make(chan struct{}, 1)}
	j.load()
	return j
}

func (j *journal) load() {
	j.conversations, j.order, j.dirty = map[history.Key]store.Conversation{}, nil, map[history.Key]bool{}
	stored, err := j.kept.Conversations()
	if err != nil {
		j.log.Warn("reading the journal", "error", err)
	}
	for _, c := range stored {
		j.conversations[c.Key], j.order = c, append(j.order, c.Key)
	}
}

// conversation returns a copy of a session's state, which is new unless the
// session has been seen in this project.
func (j *journal) conversation(key history.Key, project string) store.Conversation {
	j.mu.Lock()
	defer j.mu.Unlock()
	c, ok := j.conversations[key]
	if !ok || c.Project != project {
		return store.Conversation{Key: key, Project: project}
	}
	c.Brief, c.Block, c.Sent, c.Helped = slices.Clone(c.Brief), slices.Clone(c.Block), slices.Clone(c.Sent), slices.Clone(c.Helped)
	return c
}

func (j *journal) update(c store.Conversation) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, known := j.conversations[c.Key]; !known {
		j.order = append(j.order, c.Key)
		if len(j.order) > store.MaxConversations {
			delete(j.conversations, j.order[0])
			delete(j.dirty, j.order[0])
			j.order = j.order[1:]
		}
	}
	j.conversations[c.Key], j.dirty[c.Key] = c, true
	nudge(j.changed)
}

func (j *journal) record(r store.Recall) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.recalls = append(j.recalls[max(0, len(j.recalls)-maxUnwritten):], r)
	nudge(j.changed)
}

func (j *journal) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-j.changed:
		}
		if sleep(ctx, journalDelay) && j.flush() != nil && sleep(ctx, tickEvery) {
			nudge(j.changed)
		}
	}
}

// flush writes what is unwritten. What fails is kept for the next try.
func (j *journal) flush() error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mu.Lock()
	recalls, dirty := j.recalls, j.dirty
	var conversations []store.Conversation
	for key := range dirty {
		if c, ok := j.conversations[key]; ok {
			conversations = append(conversations, c)
		}
	}
	j.recalls, j.dirty = nil, map[history.Key]bool{}
	j.mu.Unlock()
	if len(recalls)+len(conversations) == 0 {
		return nil
	}
	err := j.kept.Journal(recalls, conversations, time.Now())
	j.mu.Lock()
	defer j.mu.Unlock()
	if err != nil {
		if j.failure == nil {
			j.log.Error("writing the journal", "error", err)
		}
		j.recalls = append(recalls, j.recalls...)
		maps.Copy(j.dirty, dirty)
	}
	j.failure = err
	return err
}

// rewrite lets erase change the stored journal, and then takes the store's
// word for the conversations. Any text that hooks log meanwhile is dropped,
// since it may quote what was erased.
func (j *journal) rewrite(erase func() error) error {
	_ = j.flush() // erase will meet the same failure
	j.writing.Lock()
	defer j.writing.Unlock()
	err := erase()
	j.mu.Lock()
	defer j.mu.Unlock()
	j.recalls = slices.DeleteFunc(j.recalls, func(r store.Recall) bool { return r.Prompt != "" || len(r.Injected) > 0 })
	j.load()
	return err
}
