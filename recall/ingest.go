package recall

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"

	"gander/recall/history"
	"gander/recall/store"
)

const (
	// Sessions are indexed newest first, in waves that start small so that
	// recall works at once, and grow so that there are few segments to merge.
	firstWave = 64
	lastWave  = 1024
	// A batch is one project's sessions, stored in one transaction and one
	// segment unless the segment fills up first.
	batchSessions = 64
	// bulkSessions is where a job becomes too long for a prompt to wait for.
	bulkSessions = 16
	// workers leaves the rest of a large machine to the user.
	workers = 2
)

// unread is a session that its source would not give up.
type unread struct {
	head history.Head
	err  error
}

// ingestion is one run of reads, shared by its workers.
type ingestion struct {
	*Memory
	// committing orders the workers' writes, and guards unread.
	committing sync.Mutex
	unread     []unread
}

func (m *Memory) ingest(ctx context.Context, reads []read) ([]unread, error) {
	m.mu.Lock()
	m.progress = Progress{Total: len(reads)}
	for _, r := range reads {
		m.progress.rows += r.rows()
	}
	m.mu.Unlock()
	in := &ingestion{Memory: m}
	err := inParallel(ctx, batches(reads), in.batch)
	return in.unread, err
}

// inParallel hands out batches in order. A long job yields the processor to
// goose and to queries.
func inParallel[T any](ctx context.Context, batches [][]T, work func(context.Context, *indexer, []T) error) error {
	queue, items := make(chan []T, len(batches)), 0
	for _, batch := range batches {
		queue <- batch
		items += len(batch)
	}
	close(queue)
	bulk := items >= bulkSessions
	p := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for range min(workers, runtime.NumCPU(), len(batches)) {
		p.Go(func(ctx context.Context) error {
			if bulk {
				yieldProcessor()
			}
			x := newIndexer(bulk)
			for batch := range queue {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if err := work(ctx, x, batch); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return p.Wait()
}

func batches(reads []read) [][]read {
	// Row ids say which session was last spoken in; legacy files are older still.
	age := func(r read) int64 {
		if r.head.Legacy {
			return math.MaxInt32 - min(r.head.Created, math.MaxInt32)
		}
		return -r.head.Cursor.Last
	}
	slices.SortFunc(reads, func(a, b read) int { return cmp.Compare(age(a), age(b)) })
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

func (in *ingestion) batch(ctx context.Context, x *indexer, reads []read) error {
	var updates []store.Update
	for i, r := range reads {
		earlier, err := in.earlier(r)
		if err != nil {
			return err
		}
		var session *history.Session
		if panicked := panics.Try(func() { session, err = in.source(r.head.Source).Read(ctx, r.head, earlier) }); panicked != nil {
			err = panicked.AsError() // it costs only this session
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			in.committing.Lock()
			in.unread = append(in.unread, unread{r.head, err})
			in.committing.Unlock()
		default:
			record := newRecord(session, r.project)
			x.add(record, session.Entries)
			updates = append(updates, x.encoder.Encode(record, session.Entries, session.Unchanged))
		}
		if i == len(reads)-1 || x.builder.Full() {
			if err := in.commit(x, r.project, updates); err != nil {
				return err
			}
			updates = nil
		}
	}
	return nil
}

func (in *ingestion) earlier(r read) (*history.Session, error) {
	if r.earlier == nil {
		return nil, nil
	}
	entries, err := in.entries(r.earlier, true)
	if err != nil || len(entries) != r.earlier.Entries {
		return nil, err
	}
	return &history.Session{Head: r.earlier.Head, Tally: r.earlier.Tally, Entries: entries}, nil
}

func newRecord(s *history.Session, project string) *store.Record {
	r := &store.Record{
		Head: s.Head, Tally: s.Tally, Revision: rand.Int64(), Reader: history.Version,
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

// commit stores a batch, and only then shows it to queries.
func (in *ingestion) commit(x *indexer, project string, updates []store.Update) error {
	segment := x.builder.Finish()
	in.committing.Lock()
	defer in.committing.Unlock()
	if err := in.sessions.Put(updates); err != nil {
		return err
	}
	in.mu.Lock()
	for _, u := range updates {
		in.catalogue(u.Record)
	}
	in.shards[project] = in.shards[project].With(segment)
	in.unsaved[project] += len(updates)
	in.progress.Done += len(updates)
	shard := in.shards[project]
	in.mu.Unlock()
	in.setShard(project, shard.Tidy())
	return nil
}
