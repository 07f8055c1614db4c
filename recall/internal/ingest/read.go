package ingest

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/panics"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

const (
	// Sessions are indexed newest first, in waves that start small so that
	// recall works at once, and grow so that there are few segments to merge.
	firstWave = 64
	lastWave  = 1024
	// A batch is one shelf's sessions, stored in one transaction and one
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
	survey    *places.Survey
	health    *Health

	mu     sync.Mutex
	unread []unread
}

// readAll reads, indexes and stores sessions. Its error is one of gander's own store.
func (in *Ingester) readAll(ctx context.Context, survey *places.Survey, reads []read) ([]unread, error) {
	in.Health.start(reads)
	run := &reading{catalogue: in.config.Catalogue, survey: survey, health: &in.Health}
	err := inParallel(ctx, &in.Demand, batches(reads), run.batch)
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
		open := map[session.Shelf]int{}
		for _, r := range wave {
			i, ok := open[r.shelf]
			if !ok || len(all[i]) == batchSessions {
				i, all = len(all), append(all, nil)
				open[r.shelf] = i
			}
			all[i] = append(all[i], r)
		}
	}
	return all
}

func (run *reading) batch(ctx context.Context, x *indexer, reads []read) error {
	var updates []storage.Update
	for i, r := range reads {
		update, err := run.read(ctx, x, r)
		if err != nil {
			return err
		} else if update.Record != nil {
			updates = append(updates, update)
		}
		if len(updates) > 0 && (i == len(reads)-1 || x.builder.Full()) {
			if err := run.catalogue.Put(r.shelf, updates, x.builder.Finish()); err != nil {
				return err
			}
			run.health.advance(len(updates))
			updates = nil
		}
	}
	return nil
}

// read adds a session to its batch. One that is stored apart, or not at all, has no update.
func (run *reading) read(ctx context.Context, x *indexer, r read) (none storage.Update, err error) {
	var s *session.Session
	if r.mayGrow() {
		var done bool
		if done, s, err = run.grow(ctx, r); done || err != nil {
			return none, err
		}
	}
	var earlier resumed
	if s == nil {
		if earlier, err = run.resume(r.earlier, 0); err != nil {
			return none, err
		}
		if s, err = r.from(ctx, earlier.session); err != nil || ctx.Err() != nil {
			run.mu.Lock()
			defer run.mu.Unlock()
			run.unread = append(run.unread, unread{r.head, err})
			return none, ctx.Err()
		}
	}
	parts, err := run.divide(ctx, r, s)
	if err != nil {
		return none, err
	}
	if len(parts) != 1 || parts[0].Part || parts[0].Shelf != r.shelf || len(r.stays) != 1 || len(parts[0].log.Entries) != len(s.Entries) {
		return none, run.putApart(r, parts)
	}
	x.add(parts[0].Record, parts[0].log)
	if changed, ok := earlier.grewFrom(s); ok {
		return x.encoder.Append(parts[0].Record, s.Entries, changed), nil
	}
	return x.encoder.Encode(parts[0].Record, s.Entries, s.Unchanged), nil
}

// from asks the source, whose panic costs only this session.
func (r read) from(ctx context.Context, earlier *session.Session) (s *session.Session, err error) {
	if panicked := panics.Try(func() { s, err = r.source.Read(ctx, r.head, earlier) }); panicked != nil {
		err = panicked.AsError()
	}
	return s, err
}

// putApart stores a session that does not fit its batch. Its stays go first, so that the
// next CatchUp can tell what a crash has left undone.
func (run *reading) putApart(r read, parts []part) error {
	if err := run.survey.Save(); err != nil {
		return err
	}
	x := newIndexer(false)
	for _, p := range parts {
		x.add(p.Record, p.log)
		if err := run.catalogue.Put(p.Shelf, []storage.Update{x.encoder.Encode(p.Record, p.log.Entries, 0)}, x.builder.Finish()); err != nil {
			return err
		}
	}
	var obsolete []session.Key
	for _, old := range r.records {
		if !slices.ContainsFunc(parts, func(p part) bool { return p.Key == old.Key }) {
			obsolete = append(obsolete, old.Key)
		}
	}
	run.health.advance(1)
	return run.catalogue.Drop(obsolete)
}
