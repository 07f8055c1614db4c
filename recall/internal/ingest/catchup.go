package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sourcegraph/conc"

	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/internal/work"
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
		loading.Go(func() { loadErr = in.load(ctx) })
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
	starting := !in.loaded || effort == Rebuild
	in.loaded = true
	survey := in.survey(effort)
	if err := in.apply(ctx, survey, in.plan(survey, effort == Rebuild)); err != nil {
		return err
	}
	for _, s := range in.sources {
		in.Health.setPosition(s.Origin(), s.position)
	}
	if err := errors.Join(in.config.Places.Save(), in.config.Catalogue.SaveSnapshots(starting), in.scrub(effort)); err != nil || in.config.Check == nil {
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
		s.lastAudit = in.config.Now()
		s.auditCost = s.lastAudit.Sub(began)
	}
	for _, id := range changed {
		in.pending[id] = true
	}
	return err
}

func (in *Ingester) apply(ctx context.Context, survey *places.Survey, p plan) error {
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
	unread, err := in.readAll(ctx, survey, p.reads)
	if err != nil {
		return err
	}
	in.pending = map[string]bool{}
	for _, u := range unread {
		in.pending[u.head.ID] = true
		in.Health.setSourceError(u.head.Origin, fmt.Errorf("cannot read session %s in %s: %w", u.head.ID, u.head.Origin.Path, u.err))
	}
	if !p.mayBeBack {
		return nil
	}
	return c.Unarchive(in.isBack)
}

// isBack reports whether an archived session is in a source again, and with all that
// the archive has. A copy with no cursor may be the only one, unless it should not be kept.
func (in *Ingester) isBack(r *session.Record) (back, whole bool) {
	for _, s := range in.sources {
		if head := s.heads[r.ID]; s.listed && s.keeping == nil && head.Key == r.Whole() && head.Size > 0 && !in.pending[r.ID] &&
			!in.config.Catalogue.HasBan(storage.Ban{Source: head.Origin.Path, Key: head.Key}) {
			return true, s.Holds(head.Key, r.Cursor) || r.Cursor == "" && in.config.Catalogue.Excludes(r)
		}
	}
	return false, false
}

// load fills the index from the snapshots, and then from the stored sessions
// that they lack.
func (in *Ingester) load(ctx context.Context) error {
	c := in.config.Catalogue
	var batches [][]*session.Record
	for _, records := range c.LoadSnapshots() {
		batches = slices.AppendSeq(batches, slices.Chunk(records, batchSessions))
	}
	return inParallel(ctx, &in.Demand, batches, func(_ context.Context, x *indexer, records []*session.Record) error {
		for i, r := range records {
			entries, err := c.Entries(r, true)
			if err != nil {
				return err
			}
			x.add(r, work.NewLog(r, entries))
			if i == len(records)-1 || x.builder.Full() {
				c.AddSegment(r.Shelf, x.builder.Finish())
			}
		}
		return nil
	})
}
