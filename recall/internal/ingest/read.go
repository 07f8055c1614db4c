package ingest

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/panics"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

const (
	// Sessions are indexed newest first, in waves that start small so that
	// recall works at once, and grow so that there are few segments to merge.
	firstWave = 64
	lastWave  = 1024
	// A batch is one project's sessions, stored in one transaction and one
	// segment unless the segment fills up first.
	batchSessions = 64
)

// unread is a session that its source would not give up.
type unread struct {
	head session.Head
	err  error
}

// reading is one run of reads, shared by its workers.
type reading struct {
	catalogue *catalogue.Catalogue
	health    *Health

	mu     sync.Mutex
	unread []unread
}

// readAll reads, indexes and stores sessions. Its error is one of gander's own store.
func readAll(ctx context.Context, c *catalogue.Catalogue, health *Health, reads []read) ([]unread, error) {
	health.start(reads)
	run := &reading{catalogue: c, health: health}
	err := inParallel(ctx, batches(reads), run.batch)
	return run.unread, err
}

func batches(reads []read) [][]read {
	slices.SortFunc(reads, func(a, b read) int {
		return cmp.Or(cmp.Compare(a.source.precedence, b.source.precedence), cmp.Compare(b.head.Recency, a.head.Recency))
	})
	var all [][]read
	for size := firstWave; len(reads) > 0; size = min(4*size, lastWave) {
		wave := reads[:min(size, len(reads))]
		reads = reads[len(wave):]
		open := map[string]int{}
		for _, r := range wave {
			i, ok := open[r.project]
			if !ok || len(all[i]) == batchSessions {
				i, all = len(all), append(all, nil)
				open[r.project] = i
			}
			all[i] = append(all[i], r)
		}
	}
	return all
}

func (run *reading) batch(ctx context.Context, x *indexer, reads []read) error {
	var updates []storage.Update
	for i, r := range reads {
		earlier, err := run.earlier(r)
		if err != nil {
			return err
		}
		var s *session.Session
		if panicked := panics.Try(func() { s, err = r.source.Read(ctx, r.head, earlier) }); panicked != nil {
			err = panicked.AsError() // it costs only this session
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			run.mu.Lock()
			run.unread = append(run.unread, unread{r.head, err})
			run.mu.Unlock()
		default:
			record := newRecord(s, r.project)
			x.add(record, s.Entries)
			updates = append(updates, x.encoder.Encode(record, s.Entries, s.Unchanged))
		}
		if i == len(reads)-1 || x.builder.Full() {
			if err := run.catalogue.Put(r.project, updates, x.builder.Finish()); err != nil {
				return err
			}
			run.health.advance(len(updates))
			updates = nil
		}
	}
	return nil
}

func (run *reading) earlier(r read) (*session.Session, error) {
	if r.earlier == nil {
		return nil, nil
	}
	entries, err := run.catalogue.Entries(r.earlier, true)
	if err != nil || len(entries) != r.earlier.Entries {
		return nil, err
	}
	return &session.Session{Head: r.earlier.Head, Tally: r.earlier.Tally, Entries: entries}, nil
}

func newRecord(s *session.Session, project string) *session.Record {
	r := &session.Record{
		Head: s.Head, Tally: s.Tally, Revision: rand.Int64(), Reader: session.Version,
		Project: project, Subject: subject(s), Entries: len(s.Entries),
	}
	for _, e := range s.Entries {
		if e.Time > 0 {
			r.Started, r.Ended = min(cmp.Or(r.Started, e.Time), e.Time), max(r.Ended, e.Time)
		}
	}
	r.Started, r.Ended = cmp.Or(r.Started, s.Created), cmp.Or(r.Ended, s.Created)
	return r
}
