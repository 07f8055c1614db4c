package ingest

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc/pool"
)

const (
	// bulkSessions is where a job becomes too long for a prompt to wait for.
	bulkSessions = 16
	// workers leaves the rest of a large machine to the user.
	workers = 2
	// A worker that has stood aside looks again this often.
	lookAgain = 20 * time.Millisecond
)

// Demand is when an agent last needed the machine. A long job then leaves it a processor,
// since even at a low priority it doubles the time that a program takes to start.
type Demand struct{ last atomic.Pointer[time.Time] }

// Note says that one does now.
func (d *Demand) Note() { d.last.Store(new(time.Now())) }

func (d *Demand) recent() bool {
	last := d.last.Load()
	return last != nil && time.Since(*last) < time.Second
}

// inParallel hands out batches in order. A long job yields the processor to
// goose and to queries.
func inParallel[T any](ctx context.Context, demand *Demand, batches [][]T, work func(context.Context, *indexer, []T) error) error {
	queue, items := make(chan []T, len(batches)), 0
	for _, batch := range batches {
		queue <- batch
		items += len(batch)
	}
	close(queue)
	bulk := items >= bulkSessions
	p := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for n := range min(workers, runtime.NumCPU(), len(batches)) {
		p.Go(func(ctx context.Context) error {
			if bulk {
				yieldProcessor()
			}
			x, onLastProcessor := newIndexer(bulk), n > 0 && n == runtime.NumCPU()-1
			for batch := range queue {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				if err := work(ctx, x, batch); err != nil {
					return err
				}
				for bulk && onLastProcessor && demand.recent() && len(queue) > 0 && ctx.Err() == nil {
					time.Sleep(lookAgain)
				}
			}
			return nil
		})
	}
	return p.Wait()
}
