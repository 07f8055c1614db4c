package recall

import (
	"context"
	"fmt"
	"os"
	"time"

	"gander/recall/history"
	"gander/recall/project"
)

const (
	// An audit lists a whole source, to catch changes that goose's own
	// bookkeeping does not show. One that takes less than cheapAudit is done at
	// every change, and others get one part in auditShare of the time.
	cheapAudit = 5 * time.Millisecond
	auditShare = 100
	// One that falls due more than quietTime after the last change waits for the
	// next change or question, so that an idle daemon does no work.
	quietTime = 15 * time.Second
	// settleTime covers the gap between a write to goose's WAL, which is all
	// that the file's metadata shows, and the commit becoming visible.
	settleTime = time.Second
)

// source is what is known of a history.Source.
type source struct {
	history.Source
	heads map[string]history.Head

	stamp     history.Stamp
	settled   bool // nothing can have changed without changing the stamp
	listed    bool // heads is the whole source
	unaudited bool
	audited   time.Time
	auditCost time.Duration

	// Guarded by Memory.mu.
	err     error
	lastRow int64
}

func (m *Memory) source(path string) *source {
	for _, s := range m.sources {
		if s.Path() == path {
			return s
		}
	}
	return nil
}

// list brings heads up to date, and marks the ids that changed as pending.
func (m *Memory) list(ctx context.Context, s *source, effort Effort) (listing history.Listing, err error) {
	began := time.Now()
	due := s.auditCost < cheapAudit || began.Sub(s.audited) > auditShare*s.auditCost
	stamp := s.Stamp()
	age := began.Sub(time.Unix(0, stamp.Modified)).Abs()
	owed := s.unaudited && due && age < quietTime
	if effort == IfChanged && s.listed && s.settled && stamp == s.stamp && !owed {
		return history.Listing{LastRow: s.lastRow}, nil
	}
	listing, err = s.List(ctx, due || !s.listed || effort == Rebuild)
	if err != nil {
		s.listed = false
		return listing, fmt.Errorf("cannot read %s: %w", s.Path(), err)
	}
	if !s.listed {
		s.listed = true
		m.touchAll() // nothing of it was planned while it could not be read
	}
	s.stamp, s.settled, s.unaudited = stamp, age > settleTime, !listing.Complete
	earlier := s.heads
	if listing.Complete {
		s.heads = make(map[string]history.Head, len(listing.Heads))
	}
	for _, head := range listing.Heads {
		if earlier[head.ID] != head {
			m.pending[head.ID] = true
		}
		s.heads[head.ID] = head
	}
	if listing.Complete {
		for id := range earlier {
			if _, ok := s.heads[id]; !ok {
				m.pending[id] = true
			}
		}
		m.reviewProjects(s)
		s.audited, s.auditCost = time.Now(), time.Since(began)
	}
	return listing, nil
}

func (m *Memory) touchAll() {
	for _, s := range m.sources {
		for id := range s.heads {
			m.pending[id] = true
		}
	}
	for id := range m.records {
		m.pending[id] = true
	}
}

// reviewProjects notices a folder that has joined or left a repository. One
// that is gone, as a finished worktree is, stays where it was.
func (m *Memory) reviewProjects(s *source) {
	moved := map[string]bool{}
	for id, head := range s.heads {
		if _, seen := moved[head.Dir]; !seen {
			before, known := m.projects[head.Dir]
			if _, err := os.Stat(head.Dir); known && err == nil {
				delete(m.projects, head.Dir)
			}
			moved[head.Dir] = m.projectOf(head.Dir) != before
		}
		if moved[head.Dir] {
			m.pending[id] = true
		}
	}
}

func (m *Memory) projectOf(dir string) string {
	name, known := m.projects[dir]
	if !known {
		name = project.Of(dir, m.config.Home)
		m.projects[dir] = name
	}
	return name
}
