package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sourcegraph/conc"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// CatchUp makes the catalogue equal to the sources. It does all that it can,
// and returns what it could not. Whatever is left is tried again next time.
func (in *Ingester) CatchUp(ctx context.Context, effort Effort) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	began, c := in.config.Now(), in.config.Catalogue
	in.meetSources()
	var err error
	if !c.Damaged() {
		err = in.catchUp(ctx, effort)
	}
	if c.Damaged() || storage.Damaged(err) {
		if err = c.StartOver(); err == nil {
			in.reset()
			err = in.catchUp(ctx, Look)
		}
	}
	for _, s := range in.sources {
		err = errors.Join(err, in.Health.SourceError(s.Origin()))
	}
	in.Health.finish(began, err)
	return err
}

// catchUp returns failures of gander's own store. Health has each source's.
func (in *Ingester) catchUp(ctx context.Context, effort Effort) error {
	var loading conc.WaitGroup // beside the listing, with which it shares nothing
	var loadErr error
	if !in.loaded {
		loading.Go(func() { loadErr = load(ctx, in.config.Catalogue) })
	}
	defer loading.Wait()
	if in.reconsider.Swap(false) || effort == Rebuild {
		in.markAll()
	}
	for _, s := range in.sources {
		in.Health.setSourceError(s.Origin(), in.list(ctx, s, effort))
	}
	if loading.Wait(); loadErr != nil {
		return loadErr
	}
	in.loaded = true
	if err := in.apply(ctx, in.plan(effort == Rebuild)); err != nil {
		return err
	}
	for _, s := range in.sources {
		in.Health.setPosition(s.Origin(), s.position)
	}
	if err := in.config.Catalogue.SaveSnapshots(); err != nil || in.config.Check == nil {
		return err
	}
	return in.config.Check()
}

// list marks what has changed in a source as pending.
func (in *Ingester) list(ctx context.Context, s *source, effort Effort) error {
	began, wasListed := in.config.Now(), s.listed
	changed, audited, err := s.refresh(ctx, effort, began)
	if s.listed && !wasListed {
		in.markAll() // nothing of it was planned while it could not be read
	}
	if audited {
		changed = append(changed, in.projects.review(s.heads)...)
		s.lastAudit = in.config.Now()
		s.auditCost = s.lastAudit.Sub(began)
	}
	for _, id := range changed {
		in.pending[id] = true
	}
	return err
}

func (in *Ingester) apply(ctx context.Context, p plan) error {
	c := in.config.Catalogue
	if err := c.Ban(p.bans); err != nil {
		return err
	}
	for _, r := range p.deleted {
		if err := c.Archive(r); err != nil {
			return err
		}
	}
	if err := c.Drop(p.dropped); err != nil {
		return err
	}
	unread, err := readAll(ctx, c, &in.Health, p.reads)
	if err != nil {
		return err
	}
	in.pending = map[string]bool{}
	for _, u := range unread {
		in.pending[u.head.ID] = true
		in.Health.setSourceError(u.head.Origin, fmt.Errorf("cannot read session %s in %s: %w", u.head.ID, u.head.Origin.Path, u.err))
	}
	return nil
}

// load fills the index from the snapshots, and then from the stored sessions
// that they lack.
func load(ctx context.Context, c *catalogue.Catalogue) error {
	var batches [][]*session.Record
	for _, records := range c.LoadSnapshots() {
		batches = slices.AppendSeq(batches, slices.Chunk(records, batchSessions))
	}
	return inParallel(ctx, batches, func(_ context.Context, x *indexer, records []*session.Record) error {
		for i, r := range records {
			entries, err := c.Entries(r, true)
			if err != nil {
				return err
			}
			x.add(r, entries)
			if i == len(records)-1 || x.builder.Full() {
				c.AddSegment(r.Project, x.builder.Finish())
			}
		}
		return nil
	})
}
