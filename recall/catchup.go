package recall

import (
	"context"

	"gander/recall/internal/ingest"
)

// Effort is how hard CatchUp looks for changes.
type Effort int

const (
	// IfChanged skips a source whose files look the same.
	IfChanged = Effort(ingest.IfChanged)
	// Look asks every source.
	Look = Effort(ingest.Look)
	// Rebuild reads every session again.
	Rebuild = Effort(ingest.Rebuild)
)

// CatchUp makes the index equal to goose's history. It does all that it can,
// and returns what it could not. Whatever is left is tried again next time.
func (m *Memory) CatchUp(ctx context.Context, effort Effort) error {
	return m.ingester.CatchUp(ctx, ingest.Effort(effort))
}

// Busy reports whether a CatchUp too long to wait for is running, and has
// already indexed the newest sessions.
func (m *Memory) Busy() bool { return m.ingester.Health.Busy() }

// MakeWay has a long CatchUp leave a processor free for a while, since an agent is at work.
func (m *Memory) MakeWay() { m.ingester.Demand.Note() }

// Unsettled reports whether a source changed too lately for the last CatchUp
// to be sure of having seen it all.
func (m *Memory) Unsettled() bool { return m.ingester.Unsettled() }

// Damaged reports whether a read has found the store corrupt since the last CatchUp.
func (m *Memory) Damaged() bool { return m.catalogue.Damaged() }
