package ingest

import (
	"context"
	"runtime"

	"github.com/sourcegraph/conc/pool"
)

const (
	// bulkSessions is where a job becomes too long for a prompt to wait for.
	bulkSessions = 16
	// workers leaves the rest of a large machine to the user.
	workers = 2
)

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
