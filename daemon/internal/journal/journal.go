// Package journal holds what each running session has been given, and the log of
// recalls. It serves from memory and writes behind, so no prompt waits for the disk.
package journal

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"gander/daemon/internal/worker"
	"gander/recall/history"
	"gander/recall/store"
)

const (
	// writeDelay keeps a write out of the way of the hook that caused it.
	writeDelay = 500 * time.Millisecond
	// retryAfter is the rest after a write that failed.
	retryAfter = 5 * time.Second
	// maxUnwritten bounds the recalls that wait for a disk with no room.
	maxUnwritten = 500
)

// Journal is safe for concurrent use.
type Journal struct {
	stored  *store.Journal
	log     *slog.Logger
	changed chan struct{}
	writing sync.Mutex // held while the stored journal is written or erased

	mu            sync.Mutex
	conversations map[history.Key]store.Conversation
	order         []history.Key // oldest first
	dirty         map[history.Key]bool
	recalls       []store.Recall // those not yet written
	erasures      []erasure
	failure       error
}

// Open reads the stored conversations.
func Open(stored *store.Journal, log *slog.Logger) *Journal {
	j := &Journal{
		stored: stored, log: log, changed: make(chan struct{}, 1),
		conversations: map[history.Key]store.Conversation{}, dirty: map[history.Key]bool{},
	}
	conversations, err := stored.Conversations()
	if err != nil {
		log.Warn("reading the journal", "error", err)
	}
	for _, c := range conversations {
		j.conversations[c.Key], j.order = c, append(j.order, c.Key)
	}
	return j
}

// Conversation returns a copy of a session's state, which is new unless the
// session has been seen in this project.
func (j *Journal) Conversation(key history.Key, project string) store.Conversation {
	j.mu.Lock()
	defer j.mu.Unlock()
	c, ok := j.conversations[key]
	if !ok || c.Project != project {
		return store.Conversation{Key: key, Project: project}
	}
	c.Brief, c.Block, c.Sent = slices.Clone(c.Brief), slices.Clone(c.Block), slices.Clone(c.Sent)
	return c
}

// Update keeps a session's state, for a hook that began at some time. It refuses,
// with false, one that quotes what has been erased since.
func (j *Journal) Update(c store.Conversation, began time.Time) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	if slices.ContainsFunc(j.erasures, func(e erasure) bool { return e.overtook(began) && e.coversConversation(c) }) {
		return false
	}
	if _, ok := j.conversations[c.Key]; !ok {
		j.order = append(j.order, c.Key)
		if len(j.order) > store.MaxConversations {
			delete(j.conversations, j.order[0])
			delete(j.dirty, j.order[0])
			j.order = j.order[1:]
		}
	}
	j.conversations[c.Key], j.dirty[c.Key] = c, true
	worker.Nudge(j.changed)
	return true
}

// Record adds to the log, unless the entry quotes what has been erased since its Time.
func (j *Journal) Record(r store.Recall) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if slices.ContainsFunc(j.erasures, func(e erasure) bool { return e.overtook(r.Time) && e.coversRecall(r) }) {
		return
	}
	j.recalls = append(j.recalls[max(0, len(j.recalls)-maxUnwritten):], r)
	worker.Nudge(j.changed)
}

// Run writes behind until ctx ends.
func (j *Journal) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-j.changed:
		}
		if worker.Sleep(ctx, writeDelay) && j.Flush() != nil && worker.Sleep(ctx, retryAfter) {
			worker.Nudge(j.changed)
		}
	}
}

// Flush writes what is unwritten. What fails is kept for the next try.
func (j *Journal) Flush() error {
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
	err := j.stored.Write(recalls, conversations, time.Now())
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
