package ingest

import (
	"context"
	"fmt"
	"time"

	"gander/recall/internal/session"
)

const (
	// An audit lists a whole source, to catch changes that its agent's own
	// bookkeeping does not show. One that takes less than cheapAudit is done at
	// every change, and others get one part in auditShare of the time.
	cheapAudit = 5 * time.Millisecond
	auditShare = 100
	// One that falls due more than quietTime after the last change waits for the
	// next change or question, so that an idle daemon does no work.
	quietTime = 15 * time.Second
	// settleTime covers the gap between a write to a database's WAL, which is all
	// that the file's metadata shows, and the commit becoming visible.
	settleTime = time.Second
)

// source is a session.Source, and what it last listed.
type source struct {
	session.Source
	precedence int // its place among the sources
	heads      map[string]session.Head
	position   int64
	partial    bool
	keeping    *keeping // nil unless its sessions expire

	stamp     session.Stamp
	settled   bool // nothing can have changed without changing the stamp
	listed    bool // heads is the whole source
	unaudited bool
	lastAudit time.Time
	auditCost time.Duration
}

// refresh brings heads up to date. It returns the ids that have changed, and
// whether it audited the source.
func (s *source) refresh(ctx context.Context, effort Effort, now time.Time) (changed []string, audited bool, err error) {
	due := s.auditCost < cheapAudit || now.Sub(s.lastAudit) > auditShare*s.auditCost
	stamp := s.Stamp()
	age := time.Since(time.Unix(0, stamp.Modified)).Abs()
	owed := s.unaudited && due && age < quietTime
	if effort == IfChanged && s.listed && s.settled && stamp == s.stamp && !owed {
		return nil, false, nil
	}
	listing, err := s.List(ctx, due || !s.listed || effort == Rebuild)
	if s.listed = err == nil; err != nil {
		return nil, false, fmt.Errorf("cannot read %s: %w", s.Origin().Path, err)
	}
	s.stamp, s.settled, s.unaudited, s.position = stamp, age > settleTime, !listing.Complete, listing.Position
	return s.take(listing), listing.Complete, nil
}

// take puts a listing into heads, and returns the ids that it changes.
func (s *source) take(listing session.Listing) (changed []string) {
	earlier := s.heads
	if listing.Complete {
		s.heads = make(map[string]session.Head, len(listing.Heads))
	}
	for _, head := range listing.Heads {
		if earlier[head.ID] != head {
			changed = append(changed, head.ID)
		}
		s.heads[head.ID] = head
	}
	if listing.Complete {
		for id := range earlier {
			if _, ok := s.heads[id]; !ok {
				changed = append(changed, id)
			}
		}
	}
	return changed
}
